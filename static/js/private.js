// Back may bring a page out of memory whatever its headers say, as WebKit does over plain http.
// A page that was drawn for an earlier player, or that may show a PIN, is fetched again.

/** The CSRF cookie changes whenever the browser's player does. */
const player = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
const drawnFor = player();

// The offline page never shows an earlier player's board, but it should not lie around either.
window.caches?.keys().then((all) => all.forEach((name) => name === player() || caches.delete(name)))
  .catch(() => {});

addEventListener("pageshow", ({ persisted }) => {
  if (persisted && (player() !== drawnFor || document.querySelector("[data-private]"))) {
    document.body.replaceChildren(); // at once, since the new page may be slow to come
    location.replace(location.pathname + location.search); // a reload would send a form again
  }
});
