// <soldle-letters>: types for <soldle-game> where a tile is not simply one character in its usual
// capital. Only a language with long letters, final forms or capitals of its own loads it.
import { Alphabet } from "./alphabet.js";

class Letters extends HTMLElement {
  #alphabet = new Alphabet(JSON.parse(this.dataset.alphabet));

  /** The letters of a word. Half of a letter has a tile until the rest comes. */
  split(word) {
    const { long } = this.#alphabet;
    const letters = this.#alphabet.split(word);
    const lastTwo = letters.slice(-2).join(""); // the c' of c'h
    if (long.some((letter) => letter.startsWith(lastTwo))) letters.splice(-2, 2, lastTwo);
    return letters.filter(Boolean);
  }

  /**
   * As much of a word as the tiles take, with any given letters that it left out. It is null if
   * one of those would run into its neighbour, as a given n would into a typed g.
   * @param {string} word
   * @param {(string | undefined)[]} given for each tile
   */
  fit(word, given) {
    const letters = this.split(word);
    given.forEach((letter, index) => {
      const typed = letters[index];
      const isBegun = index === letters.length - 1 && letter?.startsWith(typed);
      if (letter && typed && typed !== letter && !isBegun) letters.splice(index, 0, letter);
    });
    const kept = letters.slice(0, given.length);
    const fitted = kept.join("");
    return this.split(fitted).join(" ") === kept.join(" ") ? fitted : null;
  }

  /** @param {import("./elements.js").Row} row @param {string} word */
  draw({ tiles }, word) {
    const { finals } = this.#alphabet;
    const letters = this.split(word);
    tiles.forEach((tile, index) => {
      const letter = letters[index] ?? "";
      const text = (index === tiles.length - 1 && finals[letter]) || letter;
      if (tile.textContent !== text) tile.replaceChildren(this.#alphabet.draw(text));
      tile.state = text ? "current" : null;
    });
  }
}

customElements.define("soldle-letters", Letters);
