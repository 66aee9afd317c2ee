// The settings, in a game's dialog and on their own page. htmx sends each change as it is made.

const find = (selector) => document.querySelector(selector);
const on = (name, listener) => document.addEventListener(name, listener);

/** How many changes the server has yet to answer. */
let unanswered = 0;
/** @type {Promise<Event> | undefined} */
let stylesLoaded;

/** Fetch the form into the game's dialog. @param {string} href its style sheet */
export async function fillDialog(href) {
  stylesLoaded ??= new Promise((resolve) => {
    const link = { rel: "stylesheet", href, onload: resolve, onerror: resolve };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
  await stylesLoaded;
  const target = find("#settings-body");
  const values = { board: find("#guess-form")?.getAttribute("action") ?? "" };
  await htmx.ajax("GET", "/settings/", { source: target, target, values });
}

/** @param {HTMLFormElement} form */
function applyLook({ elements }) {
  const page = document.documentElement;
  page.dataset.theme = elements.theme.value;
  page.toggleAttribute("data-high-contrast", elements.high_contrast.checked);
  page.toggleAttribute("data-small-letters", elements.small_letters.checked);
  find("soldle-share:defined")?.followTheme();
}

/** Put the controls back as the server last confirmed them. @param {HTMLFormElement} form */
function undo(form) {
  for (const [name, value] of Object.entries(JSON.parse(form.elements.shown.value))) {
    form.elements[name][typeof value === "boolean" ? "checked" : "value"] = value;
  }
  applyLook(form);
}

function showFetched() {
  const form = find("#settings-form");
  const wait = find("#settings-wait");
  wait.textContent = form ? "" : wait.dataset.failed;
  unanswered = 0;
  if (form) applyLook(form);
}

/** @param {HTMLFormElement} form @param {number} status */
function showAnswer(form, status) {
  // A change that is still waiting sends the whole form, and so this change again.
  unanswered = Math.max(unanswered - 1, 0);
  if (status === 200 || unanswered) return;
  undo(form);
  find("#settings-note").classList.add("failed");
  find("#settings-note").textContent = form.dataset[status === 403 ? "stale" : "failed"];
}

on("change", ({ target: { form } }) => {
  if (form?.id !== "settings-form") return;
  unanswered += 1;
  find("#settings-note").classList.remove("failed");
  find("#settings-note").replaceChildren();
  applyLook(form);
});

on("htmx:afterRequest", ({ target, detail }) => {
  if (target.id === "settings-body") showFetched();
  if (target.id === "settings-form") showAnswer(target, detail.xhr.status);
});
