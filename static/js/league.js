// Refreshes a league's page while it is visible. Without JavaScript, the player reloads it.
const EVERY_MS = 15000;
const NOTE_MS = 6000;

const live = document.getElementById("live");
const note = document.getElementById("unsent");
let noteTimer;

function refresh() {
  const isReacting = live.querySelector(".htmx-request");
  if (document.visibilityState === "visible" && !isReacting) htmx.trigger(live, "refresh");
}

// A refresh that began before a reaction would draw the page without it.
live.addEventListener("submit", () => htmx.trigger(live, "htmx:abort"), { capture: true });

// What the reader has opened stays open.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

live.addEventListener("htmx:afterRequest", ({ detail }) => {
  // They were removed or signed out, or the league is gone. Reloading shows the reason.
  if ([403, 404].includes(detail.xhr.status) && !detail.xhr.getResponseHeader("HX-Redirect")) {
    location.reload();
  }
});

// A failed refresh is simply tried again, but a failed reaction shows a message.
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  live.addEventListener(failure, ({ target }) => {
    if (target === live) return;
    note.textContent = note.dataset.text;
    clearTimeout(noteTimer);
    noteTimer = setTimeout(() => note.replaceChildren(), NOTE_MS);
  });
}

setInterval(refresh, EVERY_MS);
document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);
