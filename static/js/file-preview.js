// The admin's previews of a file, which are redrawn after each choice. Says when that fails.

const outcome = document.querySelector("#outcome");

document.addEventListener("htmx:sendError", () => {
  const note = Object.assign(document.createElement("strong"), { className: "errornote" });
  note.append(outcome.dataset.offline);
  outcome.replaceChildren(note);
  outcome.scrollIntoView({ block: "nearest" });
});

// Sent as a plain form, the same choices get a page that says what is wrong.
document.addEventListener("htmx:responseError", () => document.querySelector("#redraw").click());
