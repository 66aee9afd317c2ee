// The offline page's script: shows the player's last board, and reloads once the line is back.

const RETRY_MS = 2000;
const TIMEOUT_MS = 8000;
/** Whether the real page was only late, and did not fail. */
const isSlow = document.body.hidden;

/** Where to go when the line is back, if not here. */
let waitingAt;

async function showLastBoard() {
  // The token changes whenever the browser's player does.
  const [, cacheName] = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  const { paths, html, css } = await (await caches.match("/last-board", { cacheName })).json();
  if (!paths.includes(location.pathname)) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  const game = page.querySelector("soldle-game");

  for (const part of page.querySelectorAll("dialog, form, nav, #afterwards")) part.remove();
  for (const key of game.querySelectorAll("button")) key.disabled = true;
  game.querySelector("h1").className = "";
  const status = game.querySelector("#status");
  const note = document.querySelector("#offline");
  // These are in the board's language, which may not be ours.
  note.textContent = isSlow ? status.dataset.slow : status.dataset.lastBoard;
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

async function reload() {
  // This empty cache tells the worker to wait. The page that arrives deletes it.
  await caches.open("reloading").catch(() => {});
  if (waitingAt) location.replace(waitingAt);
  else location.reload();
}

// A weak signal comes back with no `online` event, so this asks. A slow one is given longer each time.
async function reloadWhenOnline(timeout) {
  const signal = AbortSignal.timeout(timeout);
  try {
    await fetch("/offline.js", { method: "HEAD", signal });
    reload();
  } catch {
    setTimeout(reloadWhenOnline, RETRY_MS, signal.aborted ? timeout + TIMEOUT_MS : timeout);
  }
}

// There may be no board, or only an earlier player's.
showLastBoard().catch(() => {}).then(() => {
  if (document.body.hidden) reload();
  else setTimeout(reloadWhenOnline, isSlow ? 0 : RETRY_MS, TIMEOUT_MS);
});
// Back may bring this page out of memory after a sign-out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
