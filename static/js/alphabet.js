// An alphabet with long letters, final forms or capitals of its own. No other needs this script.

/** @param {string} tag @param {Node | string} child */
function wrap(tag, child) {
  const element = document.createElement(tag);
  element.append(child);
  return element;
}

export class Alphabet {
  /** Takes what `for_scripts` gives, in games/lettering.py. */
  constructor({ long, finals, capitals }) {
    /** @type {string[]} the letters of several characters, the longest first */
    this.long = long;
    /** @type {Record<string, string>} */
    this.finals = finals;
    /** @type {Record<string, string>} only those that are not the usual ones */
    this.capitals = capitals;
  }

  /** Cut plain small text into letters. @param {string} text */
  split = (text) => {
    const letters = [];
    while (text) {
      letters.push(this.long.find((letter) => text.startsWith(letter)) ?? [...text][0]);
      text = text.slice(letters.at(-1).length);
    }
    return letters;
  };

  /** @param {string} text */
  upper(text) {
    return [...text].map((each) => this.capitals[each] ?? each.toUpperCase()).join("");
  }

  /** What a tile holds for a letter, as in games/lettering.py. @param {string} letter */
  draw(letter) {
    let drawn = letter;
    if (this.upper(letter) !== letter.toUpperCase()) {
      drawn = wrap("soldle-capital", wrap("soldle-small", letter));
      drawn.setAttribute("text", this.upper(letter));
    }
    return [...letter].length > 1 ? wrap("soldle-long", drawn) : drawn;
  }
}
