// The offline page's script: shows the player's last board, and reloads once the line is back.

const RETRY_MS = 2000;
const TIMEOUT_MS = 8000;

/** Where to go when the line is back, if not here. */
let waitingAt;

async function showLastBoard() {
  // The token changes whenever the browser's player does.
  const [, cacheName] = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  const { path, html, css } = await (await caches.match("/last-board", { cacheName })).json();
  const page = new DOMParser().parseFromString(html, "text/html");
  const game = page.querySelector("soldle-game");
  const paths = ["/", path, game.getAttribute("src"), game.getAttribute("follows-today")];
  if (!paths.includes(location.pathname)) return;

  for (const part of page.querySelectorAll("dialog, form, nav, #afterwards")) part.remove();
  for (const key of game.querySelectorAll("button")) key.disabled = true;
  game.querySelector("h1").className = "";
  const status = game.querySelector("#status");
  const note = document.querySelector("#offline");
  note.textContent = status.dataset.lastBoard; // in the board's language, which may not be ours
  if (game.hasAttribute("sending")) {
    waitingAt = game.getAttribute("src");
    note.append(document.createElement("br"), status.dataset.waiting);
  }
  note.hidden = false;
  game.querySelector(".strip").after(note);
  status.className = status.textContent = "";

  document.querySelector("style").textContent = css;
  for (const { name, value } of page.documentElement.attributes) {
    document.documentElement.setAttribute(name, value);
  }
  document.body = page.body;
}

// A weak signal comes back with no `online` event, so this asks.
async function reloadWhenOnline() {
  try {
    await fetch("/offline.js", { method: "HEAD", signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (waitingAt) location.replace(waitingAt);
    else location.reload();
  } catch {
    setTimeout(reloadWhenOnline, RETRY_MS);
  }
}

showLastBoard().catch(() => {}); // there may be none
setTimeout(reloadWhenOnline, RETRY_MS);
// Back may bring this page out of memory after a sign-out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
