// The game's page: the physical keyboard, the dialogs, the theme, and keeping the tab current.
import "./game.js";
import "./result.js";

const find = (selector) => document.querySelector(selector);
const on = (name, listener, capture) => document.addEventListener(name, listener, capture);
/** @returns {import("./game.js").Game} */
const game = () => find("soldle-game");

// Typing

on("keydown", (event) => {
  const { key, target } = event;
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isShortcut || event.isComposing || !game().keyboard || find("dialog[open]")) return;
  const control = target !== game().field && target.closest("a, button, input, select, summary");
  if (key === "Enter" ? control || event.repeat : key !== "Backspace" && !isLetter(key)) return;
  event.preventDefault();
  // Typing means the board has the player's attention, so the next Enter is meant for it.
  if (control) game().field.focus({ preventScroll: true });
  game().press(key);
});

const isLetter = (key = "") => [...key].length === 1 && game().keyboard.fold(key) !== "";

on("soldle-key", () => {
  if (!document.activeElement.closest("soldle-keyboard")) document.activeElement.blur();
});

// Dialogs. <dialog> itself traps focus, closes on Escape, and returns focus to its opener.

function openDue(dialog) {
  if (!dialog?.hasAttribute("data-open") || find("dialog[open]")) return;
  dialog.removeAttribute("data-open");
  dialog.showModal();
}

on("soldle-ready", () => openDue(find("#ending")));
on("close", () => game().staged.then(() => openDue(find("#ending"))), true);

on("click", (event) => {
  const { target } = event;
  const dialog = document.getElementById(target.closest("[data-opens]")?.dataset.opens);
  if (dialog?.children.length) {
    event.preventDefault();
    dialog.removeAttribute("data-open");
    dialog.showModal();
  } else if (target.closest("#help-form button")) {
    event.preventDefault();
    find("#help").close();
  } else if (target.matches("dialog") && isOutside(event, target.getBoundingClientRect())) target.close();
});

const isOutside = ({ clientX: x, clientY: y }, box) => x < box.left || x > box.right || y < box.top || y > box.bottom;

if (find("#help[data-open]")) {
  openDue(find("#help"));
  find("#help").addEventListener("close", () => htmx.trigger("#help-form", "seen"), { once: true });
}

// Settings

function applyTheme() {
  const { theme, high_contrast } = find("#settings-form").elements;
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.toggleAttribute("data-high-contrast", high_contrast.checked);
  find("soldle-share")?.followTheme();
}

on("change", applyTheme);
on("htmx:afterSettle", applyTheme);
on("htmx:afterRequest", ({ target, detail }) => {
  if (target.id !== "settings-form") return;
  if (detail.xhr.status === 200) {
    for (const input of target.querySelectorAll("input")) input.defaultChecked = input.checked;
  } else {
    target.reset();
    applyTheme();
    find("#settings-note").textContent = target.dataset.failed;
  }
});

// Staying current

on("htmx:configRequest", ({ detail }) => {
  // Signing in or out in another tab changes the token, and the page's copy would override it.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
});

on("htmx:beforeSwap", ({ detail }) => {
  if (detail.shouldSwap && detail.target === game()) game().handOver();
});

on("visibilitychange", () => document.hidden || game().catchUp());
addEventListener("focus", () => game().catchUp());
addEventListener("pageshow", (event) => event.persisted && game().catchUp());
