// Tile, row, board and keyboard. They wrap the server's markup, and also work on their own.

const STATES = ["correct", "present", "absent", "current"];

/** @param {unknown} text */
const firstCharacter = (text) => [...String(text ?? "").trim()][0] ?? "";

/**
 * Set an attribute, or remove it for an empty value.
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function reflect(element, name, value) {
  if (value == null || value === "") element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/**
 * An attribute as a whole number: 0 if it is missing, negative or no number.
 * @param {Element} element
 * @param {string} name
 */
const count = (element, name) => Math.max(0, parseInt(element.getAttribute(name)) || 0);

/**
 * Give `parent` exactly `wanted` children named `tag`.
 * @param {Element} parent
 * @param {string} tag
 * @param {number} wanted
 */
function resize(parent, tag, wanted) {
  const children = [...parent.querySelectorAll(tag)];
  children.slice(wanted).forEach((child) => child.remove());
  for (let i = children.length; i < wanted; i++) parent.append(document.createElement(tag));
}

/** An element that renders when it is connected, and when an observed attribute changes. */
class Part extends HTMLElement {
  connectedCallback() {
    // A property set before the element was defined would hide its accessor.
    for (const name of Object.keys(this)) {
      if (!(name in Object.getPrototypeOf(this))) continue;
      const value = this[name];
      delete this[name];
      this[name] = value;
    }
    this.render();
  }

  attributeChangedCallback() {
    // While being parsed or cloned, its children may still be on their way.
    if (this.isConnected) this.render();
  }

  render() {}
}

/** One letter. Its text is its `letter`; an unknown `state` reads as null. */
export class Tile extends Part {
  static observedAttributes = ["letter"];

  constructor() {
    super();
    new MutationObserver(() => this.render()).observe(this, { childList: true });
  }

  attributeChangedCallback(name, old, value) {
    const letter = firstCharacter(value);
    if (this.textContent !== letter) this.textContent = letter;
  }

  /** Cut the text to one letter, and bring the attribute, if there is one, into line. */
  render() {
    const { letter } = this;
    if (this.textContent !== letter) this.textContent = letter;
    if (this.hasAttribute("letter") && this.getAttribute("letter") !== letter) this.letter = letter;
  }

  get letter() {
    return this.querySelector("soldle-long")?.textContent ?? firstCharacter(this.textContent);
  }
  set letter(value) {
    this.setAttribute("letter", firstCharacter(value));
  }

  get state() {
    return STATES.find((state) => state === this.getAttribute("state")) ?? null;
  }
  set state(value) {
    reflect(this, "state", value);
  }
}

/** A word's tiles. Setting `word` shows it as typed; `motion` names an animation in the CSS. */
export class Row extends Part {
  static observedAttributes = ["length", "word"];

  render() {
    if (count(this, "length")) resize(this, "soldle-tile", this.length);
    if (!this.hasAttribute("word")) return;
    const letters = [...this.getAttribute("word")];
    this.tiles.forEach((tile, index) => {
      customElements.upgrade(tile);
      tile.letter = letters[index];
      tile.state = letters[index] ? "current" : null;
    });
  }

  /** @returns {Tile[]} */
  get tiles() {
    return [...this.querySelectorAll("soldle-tile")];
  }

  get length() {
    return count(this, "length") || this.tiles.length;
  }
  set length(value) {
    reflect(this, "length", value);
    this.render();
  }

  get motion() {
    return this.getAttribute("motion");
  }
  set motion(value) {
    reflect(this, "motion", value);
  }

  get word() {
    return this.tiles.map((tile) => tile.letter).join("");
  }
  set word(value) {
    this.setAttribute("word", value ?? "");
    this.render();
  }

  /** Play a motion from its start, and resolve when it ends. @param {string} motion */
  async move(motion) {
    this.motion = null;
    this.getAnimations(); // makes the browser notice the gap, so the same motion can repeat
    this.motion = motion;
    const animations = this.getAnimations({ subtree: true });
    await Promise.allSettled(animations.map((animation) => animation.finished));
  }
}

/** `tries` rows of `length` tiles. */
export class Board extends Part {
  static observedAttributes = ["length", "tries"];

  render() {
    if (count(this, "tries")) resize(this, "soldle-row", this.tries);
    for (const row of this.rows) {
      customElements.upgrade(row);
      if (this.length && row.length !== this.length) row.length = this.length;
    }
  }

  /** @returns {Row[]} */
  get rows() {
    return [...this.querySelectorAll("soldle-row")];
  }

  get length() {
    return count(this, "length");
  }
  set length(value) {
    reflect(this, "length", value);
    this.render();
  }

  get tries() {
    return count(this, "tries") || this.rows.length;
  }
  set tries(value) {
    reflect(this, "tries", value);
    this.render();
  }
}

/** Buttons with a `data-key`. Pressing one sends a bubbling `soldle-key` with `detail.key`. */
export class Keyboard extends Part {
  constructor() {
    super();
    // A clicked key takes no focus, so a later Enter submits instead of pressing it again.
    this.addEventListener("mousedown", (event) => event.preventDefault());
    // iOS applies :active only where something listens for touches.
    this.addEventListener("touchstart", () => {}, { passive: true });
    this.addEventListener("click", (event) => {
      const key = event.target.closest("[data-key]")?.dataset.key;
      if (!key || this.disabled) return;
      const options = { bubbles: true, composed: true, detail: { key } };
      this.dispatchEvent(new CustomEvent("soldle-key", options));
    });
  }

  /** @returns {HTMLButtonElement[]} */
  get keys() {
    return [...this.querySelectorAll("[data-key]")];
  }

  get disabled() {
    return this.hasAttribute("disabled");
  }
  set disabled(value) {
    this.toggleAttribute("disabled", Boolean(value));
  }

  /**
   * The letters that `text` types here. The `folds` attribute lists the other forms that a letter
   * may be typed in, each followed by the letters that it stands for: "Aa ée".
   * @param {string} text
   */
  fold(text) {
    const lettersOf = new Map(this.keys.map(({ dataset }) => [dataset.key, dataset.key]));
    const folds = this.getAttribute("folds")?.split(" ") ?? [];
    for (const [form, ...letters] of folds) lettersOf.set(form, letters.join(""));
    return [...text.normalize("NFC")].map((character) => lettersOf.get(character) ?? "").join("");
  }
}

customElements.define("soldle-tile", Tile);
customElements.define("soldle-row", Row);
customElements.define("soldle-board", Board);
customElements.define("soldle-keyboard", Keyboard);
