// Refreshes a word set's results while they are visible, keeping the scroll position and focus.

const offline = document.querySelector("#offline");
const report = () => document.querySelector("#report");
const topOf = (element) => element.getBoundingClientRect().top;

let timer;
let putBack = () => {};

function wait() {
  clearTimeout(timer);
  timer = setTimeout(refresh, report().dataset.seconds * 1000);
}

function refresh() {
  if (!document.hidden) report().dispatchEvent(new Event("refresh"));
}

/** Notes what is in view and what has the focus. Returns a function that restores them. */
function rememberPosition() {
  const parts = [...document.querySelectorAll("#report > [id], #afterwards")];
  const scrolls = parts.map((part) => [part.id, part.scrollLeft]);
  const inView = topOf(report()) < 0 &&
    parts.find((part) => part.getBoundingClientRect().bottom > 0);
  const top = inView && topOf(inView);
  const link = document.activeElement.closest("#report a");
  const sameLink = link && `#${link.closest("[id]").id} a[href="${link.getAttribute("href")}"]`;
  return () => {
    for (const [id, left] of scrolls) document.getElementById(id)?.scrollTo({ left });
    const samePart = inView && document.getElementById(inView.id);
    if (samePart) scrollBy(0, topOf(samePart) - top);
    if (sameLink) document.querySelector(sameLink)?.focus({ preventScroll: true });
  };
}

document.addEventListener("htmx:beforeSwap", () => (putBack = rememberPosition()));
document.addEventListener("htmx:afterSwap", () => putBack());
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const hasArrived = detail.xhr.status >= 200 && detail.xhr.status < 300;
  const text = hasArrived ? "" : offline.dataset.text;
  if (offline.textContent !== text) offline.textContent = text; // a screen reader says it once
  wait();
});
document.addEventListener("visibilitychange", refresh);
wait();
