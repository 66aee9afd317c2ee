// <soldle-game>: handles typing, has htmx send the guess, and animates the reply.
// It has no word list: the server marks every guess.
import "./elements.js";

/** @typedef {import("./elements.js").Row} Row */

const MESSAGE_MS = 3500;
const DOUBLE_PRESS_MS = 1000;
const RETRY_MS = 2000;
const LONGEST_RETRY_MS = 30000;
/** No reply, or a proxy's word that the server cannot be reached. */
const UNREACHED = [0, 502, 503, 504];
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** What was being typed when the server replaced the game, for the new element to restore. */
let handover = null;

/** The CSRF token, which changes whenever the browser's player does. */
export const token = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

// What must outlast a reload with no connection goes in a cache named after the token, where no
// later player finds it. Plain http has no such cache, and the game goes on without.

/** Each is opened once, since WebKit makes two of a new cache that is opened twice at once. */
const opened = {};

export async function store(player, key, text) {
  try {
    await (await (opened[player] ??= caches.open(player))).put(key, new Response(text));
  } catch { /* see above */ }
}

async function stored(player, key) {
  try {
    return await (await caches.match(key, { cacheName: player })).text();
  } catch {
    return "";
  }
}

/** The date here, as "2025-01-31", at a moment. @param {number} time in ms since 1970 */
function localDate(time) {
  const offset = new Date(time).getTimezoneOffset() * 60000;
  return new Date(time - offset).toISOString().slice(0, 10);
}

export class Game extends HTMLElement {
  /** Whom this board was drawn for. */
  player = token();
  /** Keys pressed while waiting for the server, or null while keys are taken at once. */
  #held = null;
  #answeredAt = -Infinity;
  /** Pairs of a key on the page and its new markup, which waits for the tiles to flip. */
  #newKeys = [];
  #staging = Promise.resolve();
  #messageTimer;
  /** Sends the waiting guess now. It is null unless one is between attempts. */
  #retry = null;
  #retryMs = RETRY_MS;
  /** The word last shown, which is the reading of any kanji that an input method makes of it. */
  #reading = "";
  #loadedAt = Date.now();

  connectedCallback() {
    customElements.upgrade(this); // when swapped in, the parts inside would otherwise come later
    this.form = this.querySelector("#guess-form");
    this.field = this.form.elements.guess;
    this.keyboard = this.querySelector("soldle-keyboard");
    this.status = this.querySelector("#status");
    // The page draws its own keyboard, so the phone's is kept from opening.
    if (this.keyboard && matchMedia("(pointer: coarse)").matches) this.field.inputMode = "none";
    this.classList.toggle("typing", document.activeElement === this.field);
    if (zone) this.form.elements.tz.value = zone;
    this.#listen();

    const message = this.status.querySelector(".message");
    if (message) this.#say(message.textContent.trim());

    const before = handover;
    handover = null;
    if (before) this.#takeOver(before);
    else this.#show(this.field.value);

    if (!before && this.#needsZone()) this.#fetchInZone();
    else {
      this.#staging = this.#replay();
      // Until then, htmx has not wired the form.
      addEventListener("htmx:load", () => this.#resume(), { once: true });
    }
  }

  #listen() {
    const { field } = this;
    field.addEventListener("input", (event) => this.#show(this.#unconverted(), event.isComposing));
    field.addEventListener("compositionend", () => this.#show(this.#unconverted()));
    field.addEventListener("focus", () => this.classList.add("typing"));
    field.addEventListener("blur", () => this.classList.remove("typing"));
    // Messages come from htmx as well as from #say.
    new MutationObserver(() => {
      this.status.classList.toggle("showing", this.status.querySelector(".message") !== null);
    }).observe(this.status, { childList: true });
    this.addEventListener("soldle-key", (event) => this.press(event.detail.key));
    // Captured, so that a guess can be stopped before htmx sends it.
    this.addEventListener("submit", (event) => this.#send(event), true);
    this.addEventListener("htmx:configRequest", (event) => {
      event.detail.parameters.seen = this.#seen;
    });
    this.addEventListener("htmx:oobBeforeSwap", (event) => this.#holdBackKey(event));
    // The other forms: reporting a word, and giving up.
    this.addEventListener("htmx:afterRequest", ({ target, detail }) => {
      if (target === this.form || target.localName !== "form") return;
      if (detail.successful) this.#clearSoon();
      else this.#say(this.status.dataset.notDone);
    });
  }

  // State, which is read from the server's markup

  get turn() {
    return Number(this.form.elements.turn.value);
  }

  /** Resolves when the tiles have stopped moving. */
  get staged() {
    return this.#staging;
  }

  get isOver() {
    return this.querySelector("#result") !== null;
  }

  get #seen() {
    return this.form.elements.turn.dataset.seen;
  }

  /** Names the puzzle and the turn that a guess typed here is meant for. */
  get #target() {
    return `${this.getAttribute("src")}#${this.#seen}`;
  }

  /** For each tile of the row in play, the letter that it shows before any is typed. */
  get #given() {
    return this.#rows(this.turn)[0]?.tiles.map((tile) => tile.dataset.given) ?? [];
  }

  /** Types in a language that needs it: see letters.js. */
  get #letters() {
    return this.querySelector("soldle-letters:defined");
  }

  get #length() {
    return this.querySelector("soldle-board").length;
  }

  /**
   * The row of a turn on each board that is still in play by then.
   * @param {number} turn
   * @returns {Row[]}
   */
  #rows(turn) {
    const inPlay = (board) => !board.rows.slice(0, turn).some((row) => row.hasAttribute("solved"));
    const boards = [...this.querySelectorAll("soldle-board")];
    return boards.filter(inPlay).flatMap((board) => board.rows[turn] ?? []);
  }

  // Typing

  /** @param {string} key a letter, "Enter" or "Backspace" */
  press(key) {
    if (this.isOver) return;
    if (this.#held) this.#hold(key);
    else if (key === "Enter") this.form.requestSubmit();
    else if (key === "Backspace") this.#show(this.#split(this.field.value).slice(0, -1).join(""));
    else this.#show(this.field.value + key);
  }

  /** Hold a key until the reply is in. An Enter with nothing before it is a double press. */
  #hold(key) {
    const hasTyped = this.#held.some((held) => held !== "Enter");
    if (key !== "Enter" || hasTyped) this.#held.push(key);
  }

  /** Press the keys that were held, and take keys at once again. */
  #release() {
    const held = this.#held ?? [];
    this.#held = null;
    held.forEach((key) => this.press(key));
  }

  /**
   * Put what was typed in the field and on the tiles.
   * @param {string} typed
   * @param {boolean} isComposing the tiles follow an input method, but the field is left to it
   */
  #show(typed, isComposing = false) {
    const word = this.isOver ? "" : this.#fit(typed);
    this.#reading = word;
    if (this.field.value !== word && !isComposing) this.field.value = word;
    // An offer to report a word lasts as long as the word does.
    if (this.status.querySelector("button")) this.status.replaceChildren();
    if (this.isOver) return;
    for (const row of this.#rows(this.turn)) {
      if (this.#letters) this.#letters.draw(row, word);
      else row.word = word;
      row.toggleAttribute("active", true);
    }
  }

  /** As much of `typed` as the tiles take. A given or hinted letter may be typed or left out. */
  #fit(typed) {
    if (!this.keyboard) return typed;
    const word = this.keyboard.fold(typed);
    if (this.#letters) return this.#letters.fit(word, this.#given) ?? this.#reading;
    const letters = [...word];
    this.#given.forEach((given, index) => {
      if (given && letters[index] && letters[index] !== given) letters.splice(index, 0, given);
    });
    return letters.slice(0, this.#length).join("");
  }

  /** What was typed, before an input method turned any of it into kanji. */
  #unconverted() {
    const { value } = this.field;
    const isConverted = this.keyboard && /\p{sc=Han}/u.test(value);
    return isConverted ? this.#reading : value;
  }

  #split(word) {
    return this.#letters?.split(word) ?? [...word];
  }

  // Messages

  /**
   * @param {string} text
   * @param {{stays?: boolean, unseen?: boolean}} options `unseen` is for screen readers alone
   */
  #say(text, { stays = false, unseen = false } = {}) {
    const message = document.createElement("span");
    message.className = unseen ? "unseen" : "message";
    message.textContent = text;
    this.status.replaceChildren(message);
    if (!stays) this.#clearSoon();
  }

  /** Remove the message after a while, unless it comes with a button. */
  #clearSoon() {
    clearTimeout(this.#messageTimer);
    if (this.status.querySelector("button")) return;
    const message = this.status.firstElementChild;
    this.#messageTimer = setTimeout(() => message?.remove(), MESSAGE_MS);
  }

  // Sending a guess

  /** Stop a guess that cannot be played, or else let htmx send it. @param {SubmitEvent} event */
  #send(event) {
    if (event.target !== this.form) return;
    const turn = this.turn;
    const word = this.field.value;
    const rows = this.#rows(turn);
    const canGuess = !this.#held && !this.isOver;
    // A word may double its given letter, as EERILY does. The server knows if ERILY left one out.
    const shortest = this.#length - this.#given.filter(Boolean).length;
    const isShort = this.#split(word).length < (shortest || 1);
    if (!canGuess || isShort) {
      event.preventDefault();
      event.stopPropagation();
      const isDoublePress = !word && performance.now() - this.#answeredAt < DOUBLE_PRESS_MS;
      if (canGuess && !isDoublePress) {
        this.#say(this.status.dataset.tooShort);
        for (const row of rows) row.move("shake");
      }
      return;
    }

    this.#held = [];
    if (!this.hasAttribute("sending")) { // a retry goes quietly
      this.#noteSending(word);
      this.removeAttribute("replay");
      this.status.replaceChildren();
      for (const row of rows) row.motion = "send";
    }
    const onReply = ({ detail }) => this.#receive(turn, word, detail.xhr.status);
    this.form.addEventListener("htmx:afterRequest", onReply, { once: true });
  }

  /** Note the guess that has yet to be answered, or that there is none. @param {?string} word */
  #noteSending(word) {
    this.toggleAttribute("sending", Boolean(word));
    store(this.player, "/waiting-guess", word && `${this.#target}\n${word}`);
  }

  /** Send the guess that an earlier page left unanswered, if the board has not moved on. */
  async #resume() {
    const [target, word] = (await stored(this.player, "/waiting-guess")).split("\n");
    if (target === this.#target && !this.#held) this.#resend(word);
  }

  /** A guess names its turn, so the server plays it once however often it is sent. */
  #resend(word) {
    if (!this.isConnected) return;
    this.#held = null;
    this.#show(word);
    this.form.requestSubmit();
  }

  /** Say that a guess is waiting, and try it again. It may have arrived, so it cannot be edited. */
  #wait(word) {
    const { waiting } = this.status.dataset;
    if (this.status.textContent !== waiting) this.#say(waiting, { stays: true });
    for (const row of this.#rows(this.turn)) row.motion = null;
    this.field.readOnly = true;
    this.#retry = () => {
      clearTimeout(timer);
      this.#retry = null;
      this.#resend(word);
    };
    const timer = setTimeout(this.#retry, this.#retryMs);
    // Each attempt at a first guess may make a new guest, and a network may make only so many.
    if (this.turn === 0) this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  /**
   * Act on a reply, which htmx has already swapped in.
   * @param {number} turn the turn when the guess was sent
   * @param {string} word
   * @param {number} status the HTTP status, or 0 if no reply came
   */
  #receive(turn, word, status) {
    if (!this.isConnected) return;
    if (UNREACHED.includes(status)) return this.#wait(word);
    const rows = this.#rows(turn);
    // Keys typed ahead were meant for the next row, and must not edit a word that stays.
    // Any typed during a wait were most likely attempts to edit it.
    if (this.turn === turn || this.field.readOnly) this.#held = [];
    this.field.readOnly = false;
    this.#retryMs = RETRY_MS;
    this.#noteSending(null);

    if (this.turn > turn) {
      this.#answeredAt = performance.now();
      // With no keyboard, the next name may have been typed ahead into the field.
      this.#show(this.keyboard ? "" : this.field.value.replace(word, ""));
      const marks = rows.map((row) => row.getAttribute("aria-label"));
      const { left } = this.form.elements.turn.dataset;
      this.querySelector("#tries-left").textContent = left;
      this.#say([...marks, left].join(". "), { stays: true, unseen: true });
      this.#stage(rows);
    } else if (status === 422 || status === 429) {
      // Refused, and the reply says why.
      this.#clearSoon();
      for (const row of rows) row.move("shake");
    } else {
      // The word stays, and so does the turn: sending it again cannot spend a second try.
      this.#say(this.status.dataset.failed, { stays: true });
      for (const row of rows) row.motion = null;
      if (status === 403) this.#get(this.getAttribute("src")); // a new CSRF cookie comes with it
    }
    this.#release();
  }

  // Animating the reply

  /** Keys change only once the tiles have flipped, and in place, so that none loses focus. */
  #holdBackKey({ target, detail }) {
    if (!target.dataset?.key) return;
    detail.shouldSwap = false;
    const fresh = detail.fragment.firstElementChild ?? detail.fragment;
    this.#newKeys.push([target, fresh]);
  }

  /** Flip the rows, then change the keys, then end the game if it is over. @param {Row[]} rows */
  #stage(rows) {
    const keys = this.#newKeys;
    this.#newKeys = [];
    const outcome = this.querySelector("#result")?.dataset.outcome;
    const flips = rows.map((row) => row.move("flip"));
    this.form.hidden = Boolean(outcome);
    this.querySelector("#to-helper")?.toggleAttribute("hidden", Boolean(outcome));
    this.#staging = Promise.all([this.#staging, ...flips]).then(async () => {
      for (const [key, fresh] of keys) {
        delete key.dataset.state;
        delete key.dataset.pips;
        for (const { name, value } of fresh.attributes) key.setAttribute(name, value);
        // Only for pips: replacing a key's text while it is pressed can lose the click.
        if ([key, fresh].some((each) => each.querySelector("i"))) {
          key.replaceChildren(...fresh.childNodes);
        }
      }
      if (outcome === "won") await Promise.all(rows.map((row) => row.move("win")));
      if (outcome) this.#announceReady();
    });
  }

  /** Wait while the CSS flips the rows that were played before the page loaded. */
  async #replay() {
    const animations = this.getAnimations({ subtree: true });
    await Promise.allSettled(animations.map((animation) => animation.finished));
    this.removeAttribute("replay");
    this.#announceReady();
  }

  #announceReady() {
    this.dispatchEvent(new Event("soldle-ready", { bubbles: true }));
  }

  // Being replaced by the server's board

  /** Ask the server whether anything has changed: another device, a sign-in, a new day. */
  catchUp() {
    this.#retry?.(); // a waiting guess goes instead
    if (this.#held) return;
    const known = { seen: this.#seen, stamp: this.getAttribute("stamp"), over: this.isOver };
    this.#get(this.#todayUrl ?? this.getAttribute("src"), known);
  }

  /** Today's address, while this board is untouched. A game under way stays on its date. */
  get #todayUrl() {
    return this.turn || this.field.value ? null : this.getAttribute("follows-today");
  }

  /** Whether midnight has passed over an untouched board, by the server's clock. */
  get isLeftBehind() {
    const now = Number(this.getAttribute("now")) + Date.now() - this.#loadedAt;
    return Boolean(this.#todayUrl) && localDate(now) > this.getAttribute("date");
  }

  /** Called just before the server's board replaces this one. */
  handOver() {
    // Unless it is waiting, a guess that was on its way has been answered by the new board.
    const isSending = this.hasAttribute("sending");
    if (isSending && this.form.matches(".htmx-request")) this.#noteSending(null);
    handover = {
      turn: this.turn,
      typed: this.field.value,
      held: isSending ? [] : (this.#held ?? []),
      hadFocus: document.activeElement === this.field,
      failed: this.status.textContent.trim() === this.status.dataset.failed,
      dismissed: this.isOver && !this.querySelector("#ending").matches("[open], [data-open]"),
    };
  }

  #takeOver({ turn, typed, held, hadFocus, failed, dismissed }) {
    // A guess whose reply was lost may have been played after all.
    const readings = [typed, (this.getAttribute("given") ?? "") + typed];
    const showsTyped = (row) => !this.keyboard || readings.includes(this.keyboard.fold(row.word));
    const wasPlayed = this.turn > turn && this.#rows(turn).some(showsTyped);
    this.#show(wasPlayed ? "" : typed);
    if (failed && !wasPlayed) this.#say(this.status.dataset.failed, { stays: true });
    if (hadFocus) this.field.focus();
    if (dismissed) this.querySelector("#ending").removeAttribute("data-open");
    // htmx has not wired the new form yet, so an Enter must wait a moment.
    setTimeout(() => held.forEach((key) => this.press(key)));
  }

  /** Whether the server assumed the wrong zone, judged by its clock, since ours may be off. */
  #needsZone() {
    const date = this.getAttribute("date");
    if (!zone || !date || zone === this.getAttribute("zone")) return false;
    const today = localDate(Number(this.getAttribute("now")));
    if (this.hasAttribute("follows-today") && date !== today) return true;
    return this.isOver || this.querySelector("#offer") !== null; // both depend on the zone
  }

  /** Ask for the page in this browser's zone, until a reply replaces this game. */
  async #fetchInZone() {
    this.#held = [];
    await this.#get(location.pathname);
    while (this.isConnected) {
      this.#say(this.status.dataset.offline, { stays: true });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      await this.#get(location.pathname);
    }
  }

  /** A GET that swaps nothing unless its reply says so. It resolves even with no connection. */
  #get(path, values = {}) {
    const request = htmx.ajax("GET", path, {
      source: document.body,
      target: document.body,
      swap: "none",
      values: { ...values, tz: zone ?? "" },
    });
    return request.catch(() => {});
  }
}

customElements.define("soldle-game", Game);
