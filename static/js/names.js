// <soldle-names>: completes its field from its <datalist>, forgiving accents, case and other names.
// It folds and matches as games/rules/place_names.py does, from that module's tables.

/**
 * @typedef {object} Name
 * @property {string} value as it is shown
 * @property {string[]} own the folded forms of `value`
 * @property {string[]} endings the forms that start at each of its words
 * @property {string[]} others the folded forms of its other names
 */

const MAX_CHOICES = 5;
const EXACT = 0;
const ACCENTS_AND_POINTS = /[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7]/g;

class Folding {
  /** @param {{spellings: object, words: object, shortestStart: number}} tables */
  constructor({ spellings, words, shortestStart }) {
    this.letters = spellings;
    this.pattern = new RegExp(Object.keys(spellings).join("|"), "g");
    this.words = new Map(Object.entries(words));
    this.shortestStart = shortestStart;
  }

  /**
   * A name's folded words: as written, and with short forms spelt out and little words gone.
   * @param {string} name
   */
  spellings(name) {
    const plain = name.normalize("NFKD").toLowerCase().replace(ACCENTS_AND_POINTS, "");
    const respelt = plain.normalize("NFC").replace(this.pattern, (found) => this.letters[found]);
    const written = respelt.match(/[\p{L}\p{N}]+/gu) ?? [];
    const bare = written.map((word) => this.words.get(word) ?? word).filter(Boolean);
    return [written, bare].filter((words) => words.length);
  }

  /** @param {string} name */
  forms(name) {
    return this.spellings(name).map((words) => words.join(""));
  }

  /** @param {string} name */
  endings(name) {
    return this.spellings(name).flatMap((words) =>
      words.flatMap((word, start) => this.words.has(word) ? [] : words.slice(start).join(""))
    );
  }

  /**
   * @param {HTMLOptionElement} option
   * @returns {Name}
   */
  read({ value, dataset }) {
    const others = dataset.also.split("|").flatMap((name) => this.forms(name));
    return { value, own: this.forms(value), endings: this.endings(value), others };
  }
}

/**
 * How well a name matches, lowest first, or -1 if it does not.
 * @param {Name} name
 * @param {string[]} typed the forms of what was typed, starting with the one as written
 */
function rank({ own, endings, others }, typed) {
  const isStarted = (form) => typed.some((start) => form.startsWith(start));
  return [
    [...own, ...others].some((form) => typed.includes(form)),
    own.some((form) => form.startsWith(typed[0])),
    own.some(isStarted),
    endings.some(isStarted),
    others.some(isStarted),
  ].indexOf(true);
}

class Names extends HTMLElement {
  /** The index of the highlighted choice, or -1. */
  #chosen = -1;

  connectedCallback() {
    this.field = this.querySelector("[name=guess]");
    this.folding = new Folding(JSON.parse(this.dataset.folding));
    this.names = [...this.querySelectorAll("option")].map((option) => this.folding.read(option));
    this.#becomeCombobox();
    this.#offer([]);

    this.field.addEventListener("input", () => this.#suggest());
    this.field.addEventListener("keydown", (event) => this.#onKeyDown(event));
    this.field.addEventListener("blur", () => this.#offer([]));
    this.addEventListener("click", (event) => this.#onClick(event));
    this.addEventListener("htmx:afterRequest", () => this.#uncoverLastRow());
    // The field keeps the focus, or its list would close before the click.
    this.addEventListener("mousedown", (event) => {
      if (event.target !== this.field) event.preventDefault();
    });
  }

  /** Put a list of our own in place of the browser's. */
  #becomeCombobox() {
    this.list = document.createElement("ul");
    this.list.id = "choices";
    this.list.setAttribute("role", "listbox");
    this.list.setAttribute("aria-label", this.dataset.label);
    this.append(this.list);

    this.field.removeAttribute("list");
    this.field.setAttribute("role", "combobox");
    this.field.setAttribute("aria-autocomplete", "list");
    this.field.setAttribute("aria-controls", this.list.id);
  }

  /** Offer the best few names for what has been typed. */
  #suggest() {
    const typed = this.folding.forms(this.field.value);
    const matches = this.names
      .map((name) => ({ value: name.value, rank: typed.length ? rank(name, typed) : -1 }))
      .filter((match) => match.rank >= 0)
      .sort((a, b) => a.rank - b.rank);
    this.#offer(matches.slice(0, MAX_CHOICES).map((match) => match.value));

    // Enter plays what is highlighted, so highlight a name only when it is the only match.
    const isExact = matches.filter((match) => match.rank === EXACT).length === 1;
    const isLongEnough = typed.every((form) => form.length >= this.folding.shortestStart);
    if (isExact || (matches.length === 1 && isLongEnough)) this.#choose(0);
  }

  /** List these names, with none highlighted. None closes the list. @param {string[]} names */
  #offer(names) {
    const options = names.map((name, index) => {
      const option = document.createElement("li");
      option.id = `choice-${index}`;
      option.setAttribute("role", "option");
      option.textContent = name;
      return option;
    });
    const isOpen = options.length > 0;
    this.list.replaceChildren(...options);
    this.list.hidden = !isOpen;
    this.field.setAttribute("aria-expanded", isOpen);
    this.#choose(-1);
  }

  /** Highlight a choice. @param {number} index */
  #choose(index) {
    const options = [...this.list.children];
    this.#chosen = index;
    for (const option of options) option.setAttribute("aria-selected", option === options[index]);
    this.field.setAttribute("aria-activedescendant", options[index]?.id ?? "");
  }

  /** Put a choice in the field, and close the list. @param {Element} [option] */
  #accept(option = this.list.children[this.#chosen]) {
    if (option) this.field.value = option.textContent;
    this.#offer([]);
  }

  /** Put a phone's keyboard away if it hides the new row, unless the field still has work. */
  #uncoverLastRow() {
    const row = [...document.querySelectorAll(".places [role=img]")].at(-1);
    const keyboardTop = visualViewport.offsetTop + visualViewport.height;
    const isCovered = row?.getBoundingClientRect().bottom > keyboardTop;
    if (isCovered && !this.field.value && matchMedia("(pointer: coarse)").matches) {
      this.field.blur();
    }
  }

  /** @param {MouseEvent} event */
  #onClick({ target }) {
    if (target.matches("[role=option]")) {
      this.#accept(target);
      this.field.form.requestSubmit();
    } else if (target.matches("button")) {
      this.#accept();
    }
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const count = this.list.children.length;
    if (event.isComposing || !count) return;
    if (event.key === "Escape") {
      this.#offer([]);
    } else if (event.key === "Enter") {
      this.#accept();
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      const next = event.key === "ArrowDown" ? this.#chosen + 1 : Math.max(this.#chosen, 0) - 1;
      this.#choose((next + count) % count);
    }
  }
}

customElements.define("soldle-names", Names);
