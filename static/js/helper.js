// The helper's page. Until the words arrive, its form goes to the server.
import { read, suggest, trouble, unpack } from "./helper-clues.js";

/** @typedef {import("./helper-clues.js").Line} Line */

const STATES = { ".": "correct", ",": "present", "": "absent" };
const NEXT_SIGN = { "": ",", ",": ".", ".": "" };
const IME_KEY_CODE = 229; // a key that an input method has taken

const find = (selector) => document.querySelector(selector);
const form = find("#helper");
const list = find("#suggestions");
const rows = find("#lines").children;
const { length, folds, texts, ...setup } = JSON.parse(form.dataset.setup);
const fields = () => [...form.querySelectorAll("[name=row]")];
const message = (name, subject) => texts[name].replace("{}", subject);

/** @type {import("./helper-clues.js").Word[]} */
let words;
/** @type {import("./alphabet.js").Alphabet | undefined} only where the language needs it */
let alphabet;

// Drawing

/**
 * Set an element's text. Unchanged text is neither laid out nor announced again.
 * @param {Element} element one that holds only text
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent.trim() === text) return;
  const node = element.firstChild ?? element; // its text node is kept, if it has one
  node.textContent = text;
}

function addLine() {
  const row = rows[0].cloneNode(true);
  const field = row.querySelector("input");
  const label = message("line", rows.length + 1);
  row.setAttribute("aria-label", label);
  field.setAttribute("aria-label", label);
  field.value = "";
  find("#lines").append(row);
}

/**
 * @param {Line} line
 * @param {number} index
 */
function drawLine({ tiles }, index) {
  rows[index].querySelectorAll("button").forEach((button, place) => {
    const { shown = "", sign } = tiles[place] ?? {};
    const label = shown ? `${shown} ${texts[STATES[sign]]}` : null;
    if (button.getAttribute("aria-label") === label && button.disabled === !shown) return;
    button.disabled = !shown;
    button.setAttribute("aria-hidden", !shown);
    if (shown) button.setAttribute("aria-label", label);
    else button.removeAttribute("aria-label");

    const tile = button.firstElementChild;
    tile.replaceChildren(alphabet?.draw(shown) ?? shown);
    if (shown) tile.setAttribute("state", STATES[sign]);
    else tile.removeAttribute("state");
  });
}

/** List the words, in the items that are already there. @param {string[]} suggestions */
function drawSuggestions(suggestions) {
  const items = [...list.children];
  for (const item of items.slice(suggestions.length)) item.remove();
  suggestions.forEach((text, index) => {
    const item = items[index] ?? list.appendChild(document.createElement("li"));
    write(item, text);
  });
}

/** The line being typed gets no warning that it is too short. */
function isStillTyping({ kind, lines }, typing) {
  if (kind === "short") return typing?.target === fields()[lines[0] - 1];
  return kind === "foreign" && typing?.isComposing;
}

/**
 * What is wrong with the lines, or that no word fits, or nothing.
 * @param {Line[]} lines
 * @param {number} count
 * @param {InputEvent | null} typing
 */
function statusText(lines, count, typing) {
  const problem = trouble(lines, length);
  if (!problem || isStillTyping(problem, typing)) return count ? "" : texts.none;
  const where = problem.lines.map((number) => message("line", number)).join(", ");
  const { kind, subject } = problem;
  const letter = alphabet?.upper(subject) ?? subject.toUpperCase();
  return `${where}: ${message(kind, kind === "foreign" ? subject : letter)}`;
}

/**
 * Redraw the page from its fields.
 * @param {InputEvent | null} typing the keystroke that changed them, if one did
 * @param {number} most how many words to list
 */
function update(typing, most = setup.shown) {
  if (fields().at(-1).value && rows.length < setup.mostLines) addLine();
  const lines = fields().map((field) => read(field.value, folds, alphabet?.split));
  const { count, first } = suggest(words, lines, length, most);
  lines.forEach(drawLine);
  drawSuggestions(first);
  write(find("#count"), String(count));
  find("#all").hidden = count <= most;
  write(find("#status"), statusText(lines, count, typing));
}

/** Redraw, and put the lines in the address, which keeps them through a reload. */
function updateAndSave(most) {
  update(null, most);
  const query = new URLSearchParams(new FormData(form));
  history.replaceState(null, "", `?${query}`);
}

// Events

/** Enter goes to the next line, unless it ends a composition. @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { key, keyCode, target } = event;
  if (key !== "Enter" || keyCode === IME_KEY_CODE || target.name !== "row") return;
  event.preventDefault();
  const next = fields()[fields().indexOf(target) + 1];
  next?.focus();
}

/** A tap on a tile gives it the next mark. @param {MouseEvent} event */
function onClick({ target }) {
  const button = target.closest(".line button:enabled");
  if (!button) return;
  const field = button.closest(".line").querySelector("input");
  const { tiles } = read(field.value, folds, alphabet?.split);
  const place = [...button.parentNode.children].indexOf(button);
  tiles[place].sign = NEXT_SIGN[tiles[place].sign];
  field.value = tiles.map(({ shown, sign }) => shown + sign).join("");
  updateAndSave();
}

/** @param {string[]} typed a text for each of the first lines; the rest are emptied */
function fill(typed) {
  fields().forEach((field, index) => {
    field.value = typed[index] ?? "";
  });
}

/** The buttons: Example, Clear and Show all. @param {SubmitEvent} event */
function onSubmit(event) {
  event.preventDefault();
  const name = event.submitter?.name;
  if (name === "demo") fill(setup.demo);
  if (name === "clear") fill([]);
  updateAndSave(name === "all" ? Infinity : setup.shown);
  if (name === "all") list.focus({ preventScroll: true });
}

/** Have the links to the other lengths take the lines along. */
function updateLengthLinks() {
  const query = new URLSearchParams(new FormData(form));
  for (const link of document.querySelectorAll("#lengths a")) {
    query.set("length", new URLSearchParams(link.search).get("length"));
    link.search = query;
  }
}

// Starting

find("#lengths")?.addEventListener("click", updateLengthLinks);

/** The packed words, or null if they cannot be had. */
async function fetchWords() {
  try {
    if (setup.alphabet) alphabet = new (await import(setup.script)).Alphabet(setup.alphabet);
    const response = await fetch(setup.words);
    return response.ok && !response.redirected ? await response.text() : null;
  } catch {
    return null;
  }
}

const packed = await fetchWords();
if (packed === null) {
  find("#suggest").classList.remove("scriptless");
} else {
  words = unpack(packed, folds, alphabet?.split);
  form.addEventListener("input", update);
  form.addEventListener("compositionend", update);
  form.addEventListener("change", () => updateAndSave());
  form.addEventListener("keydown", onKeyDown);
  form.addEventListener("click", onClick);
  form.addEventListener("submit", onSubmit);
  // The player may be typing already, and the server may have listed every word.
  update({ target: document.activeElement }, Math.max(setup.shown, list.children.length));
  form.dataset.ready = "";
}
