// The game's page: the physical keyboard, the dialogs, the theme, and keeping the tab current.
import { store, token } from "./game.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;
const IME_KEY_CODE = 229; // a key that an input method has taken
const MIDNIGHT_CHECK_MS = 10000;
const RETRY_MS = 2000;
const TIMEOUT_MS = 8000;

const find = (selector) => document.querySelector(selector);
const on = (name, listener, capture) => document.addEventListener(name, listener, capture);
/** A live room has none between its rounds. @returns {?import("./game.js").Game} */
const game = () => find("soldle-game");
const isDialogOpen = () => find("dialog[open]") !== null;

// Typing

const isLetter = (key = "") => [...key].length === 1 && game().keyboard.fold(key) !== "";

/** AltGr types letters, though some systems report it as Ctrl+Alt. @param {KeyboardEvent} event */
function isShortcut(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  return hasModifier && !event.getModifierState("AltGraph");
}

on("keydown", (event) => {
  const { key, target } = event;
  const isComposing = event.isComposing || event.keyCode === IME_KEY_CODE;
  if (isShortcut(event) || isComposing || !game()?.keyboard || isDialogOpen()) return;

  const isOnControl = target !== game().field &&
    target.closest("a, button, input, select, summary");
  const submits = key === "Enter" && !isOnControl && !event.repeat;
  const edits = key === "Backspace" || isLetter(key);
  // Typed in a phrase, a space must not scroll the page, nor an apostrophe open Firefox's search.
  if (/^[ ']$/.test(key) && !isOnControl && find("#shape")) event.preventDefault();
  if (!submits && !edits) return;

  event.preventDefault();
  // Typing means the board has the player's attention, so the next Enter is meant for it.
  if (isOnControl) game().field.focus({ preventScroll: true });
  game().press(key);
});

// Pressing an on-screen key also means that the next Enter is for the board.
on("soldle-key", () => {
  const focused = document.activeElement;
  if (focused !== game().field && !focused.closest("soldle-keyboard")) focused.blur();
});

// An input method composes only in a field. With a mouse it keeps the focus; on a touch screen,
// tapping the board calls up the phone's own keyboard.

const usesInputMethod = () => game()?.keyboard?.hasAttribute("input-method");

function keepFieldFocused() {
  const hasMouse = matchMedia("(pointer: fine)").matches;
  if (usesInputMethod() && hasMouse && !isDialogOpen()) game().field.focus();
}

on("soldle-ready", keepFieldFocused);
on("close", keepFieldFocused, true);
on("click", ({ target }) => {
  if (!usesInputMethod() || !target.closest(".boards")) return;
  game().field.inputMode = "text";
  game().field.focus();
});

// Dialogs. <dialog> itself traps focus, closes on Escape, and returns focus to its opener.

/** @param {HTMLDialogElement} dialog */
function openDialog(dialog) {
  dialog.removeAttribute("data-open");
  dialog.showModal();
}

/** Open a dialog that the server marked `data-open`, unless another is in the way. */
function openIfDue(dialog) {
  if (dialog?.hasAttribute("data-open") && !isDialogOpen()) openDialog(dialog);
}

/** A click on the backdrop has the dialog as its target. @param {MouseEvent} event */
function isOnBackdrop({ target, clientX: x, clientY: y }) {
  if (!target.matches("dialog")) return false;
  const box = target.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

// When a tap opens or closes a dialog, a second quick tap would press whatever is then under the
// finger.
let lastTap = null;

/** @param {MouseEvent} event */
function isStrayTap({ detail: clicks, timeStamp, x, y }) {
  if (!clicks || !lastTap || lastTap.inDialog === isDialogOpen()) return false;
  const isSoon = clicks > 1 || timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  return isSoon && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP_PX;
}

on("click", (event) => {
  if (isStrayTap(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = { inDialog: isDialogOpen(), timeStamp: event.timeStamp, x: event.x, y: event.y };
  }
}, true);

// Someone who closes a dialog with the mouse cannot see that its button has the focus again, and
// means Enter for the board. The focus still goes back, for keyboards and screen readers.
let lastOpener = null;
let closedByMouse = false;

on("click", ({ target, detail: clicks }) => {
  closedByMouse = clicks > 0 && target.closest("dialog") !== null;
});
on("keydown", (event) => {
  if (closedByMouse && game() && event.key === "Enter" && event.target === lastOpener) {
    event.preventDefault();
    game().field.focus({ preventScroll: true });
    game().press("Enter");
  }
  closedByMouse = false;
});

// The result's script and styles are fetched once a game is under way, and the panel waits for them.

/** @type {Promise<void> | undefined} */
let resultLoaded;

/** A browser never retries a failed import, so the files go into its cache first. */
async function loadResult() {
  const urls = find("#ending").dataset.needs.trim().split(/\s+/);
  try {
    await Promise.all(urls.map(download));
    const { addStyles } = await import(urls[0]);
    await addStyles(urls.filter((url) => url.endsWith(".css")));
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    await loadResult();
  }
}

async function download(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(url);
  await response.blob();
}

const needResult = () => resultLoaded ??= loadResult();

async function openResultIfDue() {
  if (!game()?.isOver) return;
  await needResult();
  if (!game()) return;
  find("#afterwards").hidden = !game().isOver; // a new day may have come meanwhile
  openIfDue(find("#ending"));
}

on("htmx:beforeSend", ({ target }) => target === game()?.form && needResult());
on("soldle-ready", openResultIfDue);
on("close", () => game()?.staged.then(openResultIfDue), true);

on("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-opens]");
  const dialog = opener && document.getElementById(opener.dataset.opens);
  if (dialog) {
    event.preventDefault();
    lastOpener = opener;
    openDialog(dialog);
    loadSettings();
  } else if (target.closest("#help-form button")) {
    event.preventDefault();
    find("#help").close();
  } else if (target.id === "offer" && find("#take-offer")) {
    event.preventDefault();
    find("#take-offer").click();
  } else if (isOnBackdrop(event)) {
    target.close();
  }
});

if (find("#help[data-open]")) {
  openIfDue(find("#help"));
  find("#help").addEventListener("close", () => {
    htmx.trigger("#help-form", "seen");
    find("#more-help").hidden = false;
  }, { once: true });
}

// The settings are fetched when they are opened. If that fails, opening them again tries again.

async function loadSettings() {
  if (!find("#settings[open]") || find("#settings-form")) return;
  const wait = find("#settings-wait");
  const urls = find("#settings-body").dataset.needs.split(" ");
  wait.textContent = wait.dataset.loading;
  try {
    await Promise.all(urls.map(download));
    await (await import(urls[0])).fillDialog(urls[1]);
  } catch {
    wait.textContent = wait.dataset.failed;
  }
}

on("htmx:oobAfterSwap", () => {
  const look = find("#look");
  if (!look) return;
  document.documentElement.dataset.theme = look.dataset.theme;
  for (const name of ["data-high-contrast", "data-small-letters"]) {
    document.documentElement.toggleAttribute(name, look.hasAttribute(name));
  }
  look.remove();
  loadSettings();
});

// A set's board has a button for small letters in place of the settings.
on("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id !== "letter-case") return;
  const isOn = find("#letter-case").matches("[aria-pressed=true]");
  document.documentElement.toggleAttribute("data-small-letters", isOn);
});

// Staying current

on("htmx:configRequest", ({ detail }) => {
  detail.headers["Accept-Language"] = document.documentElement.lang;
  // Signing in from another tab changes the token, and forms with the old one are refused. A game
  // under way can go on all the same, since its guess names the game that it is for.
  const { parameters } = detail;
  if (token() && Number(parameters.turn) > 0) parameters.csrfmiddlewaretoken = token();
});

on("htmx:beforeSwap", ({ detail }) => {
  if (detail.shouldSwap && detail.target === game()) game().handOver();
});

// The puzzle has gone, or has yet to open here. Trying again would not help, and its page says why.
on("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status !== 404 || !game()) return;
  const query = new URLSearchParams({ tz: find("[name=tz]").value });
  location.replace(`?${query}`);
});

on("visibilitychange", () => {
  if (!document.hidden) game()?.catchUp();
});
setInterval(() => {
  if (!document.hidden && game()?.isLeftBehind) game().catchUp();
}, MIDNIGHT_CHECK_MS);
addEventListener("focus", () => game()?.catchUp());
addEventListener("online", () => game()?.catchUp());
addEventListener("pageshow", (event) => event.persisted && game()?.catchUp());

// Opening the game without a connection

/**
 * Keep a copy of this page for templates/home_screen/offline.html to show. A pupil's page is not
 * kept, since a tablet changes hands, nor is a live room, which would soon be untrue.
 */
function keepPage() {
  const player = token();
  if (!player || player !== game()?.player || find("[data-private], soldle-room")) return;
  const rules = [...document.styleSheets].filter(({ href }) => href?.startsWith(location.origin))
    .flatMap((sheet) => [...sheet.cssRules]);
  const page = {
    paths: [
      "/",
      location.pathname,
      game().getAttribute("src"),
      game().getAttribute("follows-today"),
    ],
    html: document.documentElement.outerHTML,
    css: rules.map((rule) => rule.cssText).join(""), // the browser's own cache may have lost it
  };
  store(player, "/last-board", JSON.stringify(page));
}

/** On other pages, private.js does this. */
function dropEarlierPlayers() {
  window.caches?.keys()
    .then((all) => all.forEach((name) => name === token() || caches.delete(name)))
    .catch(() => {});
}

dropEarlierPlayers();
keepPage();
on("soldle-ready", keepPage);
on("soldle-ready", dropEarlierPlayers); // a new board may be the first news of a sign-out
on("htmx:beforeSend", keepPage);
on("htmx:afterRequest", () => {
  keepPage();
  game()?.staged.then(keepPage); // the keys change last
});

// The service worker shows reminders, and that page when there is no connection.
// Another site's frame has no token here, and a worker would hide from the server that it is one.
addEventListener("load", () => {
  if (token()) navigator.serviceWorker?.register("/offline.js").catch(() => {});
});
