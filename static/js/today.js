// Keeps a page that shows "today" in the player's own day, by loading it again in this browser's
// zone. The page says when it was drawn, in `data-now`, and for which day of the month.

const MIDNIGHT_CHECK_MS = 10000;

const { now, today } = document.querySelector("[data-today]").dataset;
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
const drawnAt = new Date(now);
const clockError = Date.now() - drawnAt; // the server's clock decides, since ours may be off

function reload() {
  const address = new URL(location.href);
  address.searchParams.set("tz", zone);
  history.replaceState(null, "", address);
  location.reload();
}

/** Hide the wrong day at once, since the right one may be slow to come. */
function changeDay() {
  const main = document.querySelector("main");
  if (main.hidden) return;
  main.hidden = true;
  reload();
}

function checkMidnight() {
  const isSameDay = new Date(Date.now() - clockError).toDateString() === drawnAt.toDateString();
  if (!isSameDay && !document.hidden && navigator.onLine) changeDay();
}

// The server does not know a newcomer's zone. Name it only once, in case the server has no such zone.
const isZoneNamed = new URLSearchParams(location.search).get("tz") === zone;
if (drawnAt.getDate() !== Number(today) && !isZoneNamed) changeDay();

setInterval(checkMidnight, MIDNIGHT_CHECK_MS);
document.addEventListener("visibilitychange", checkMidnight);

// Back may bring the page out of memory, as it was before the game that was just played.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && navigator.onLine) reload();
});
