// The same markup as games/lettering.py, whose docstring explains it.

/** @param {string} tag @param {Node | string} child */
function wrap(tag, child) {
  const element = document.createElement(tag);
  element.append(child);
  return element;
}

/** @param {string} text @param {Record<string, string>} capitals the unusual ones */
export function upper(text, capitals) {
  return [...text].map((each) => capitals[each] ?? each.toUpperCase()).join("");
}

/**
 * What a tile holds for a letter.
 * @param {string} text
 * @param {Record<string, string>} capitals those that are not the usual ones
 * @returns {Node | string}
 */
export function drawLetter(text, capitals) {
  const characters = [...text];
  let drawn = text;
  if (characters.some((each) => each in capitals)) {
    drawn = wrap("soldle-capital", wrap("soldle-small", text));
    drawn.setAttribute("text", upper(text, capitals));
  }
  return characters.length > 1 ? wrap("soldle-long", drawn) : drawn;
}

/**
 * Cut plain small text into letters, the longest first.
 * @param {string} text
 * @param {string[]} long the letters of several characters, the longest first
 */
export function split(text, long) {
  const letters = [];
  while (text) {
    letters.push(long.find((letter) => text.startsWith(letter)) ?? [...text][0]);
    text = text.slice(letters.at(-1).length);
  }
  return letters;
}
