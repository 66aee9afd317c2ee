// Draws a room's players into a list, from the <template> that the server drew its first rows with.

const STATES = { G: "correct", Y: "present", "-": "absent" };
const LARGEST_CARD_PX = 300;

/**
 * @typedef {object} Racer as in games/rooms/state.py
 * @property {number} id
 * @property {string} name
 * @property {string} status
 * @property {string} marks
 * @property {number} gained
 * @property {number} points
 * @property {number} rank
 */

/** @returns {Racer} */
export function readRacer([id, name, status, marks, gained, points, rank]) {
  return { id, name, status, marks, gained, points, rank };
}

/** Whom each kind of list shows. games/rooms/views/context.py chooses the same for a first view. */
const SHOWN = {
  everyone: () => true,
  players: (racer) => racer.rank > 0,
  rivals: (racer, seat) => racer.rank > 0 && racer.id !== seat,
  scorers: (racer) => racer.points > 0,
};

/**
 * @param {HTMLElement} list has `data-shows`, `data-template` and perhaps `data-most`
 * @param {Racer[]} racers
 * @param {{seat: number, host: ?number}} ids
 */
export function drawPlayers(list, racers, { seat, host }) {
  const { shows, template, most = racers.length } = list.dataset;
  const blank = document.getElementById(template).content.firstElementChild;
  const drawn = new Map([...list.children].map((item) => [Number(item.dataset.seat), item]));
  const shown = racers.filter((racer) => SHOWN[shows](racer, seat)).slice(0, Number(most));
  // A wall's grids stay where they are, so that each player can keep an eye on their own.
  if ("fills" in list.dataset) shown.sort((one, other) => one.id - other.id);

  const items = shown.map((racer) => {
    const item = drawn.get(racer.id) ?? blank.cloneNode(true);
    fill(item, racer);
    item.toggleAttribute("data-own", racer.id === seat);
    item.toggleAttribute("data-host", racer.id === host);
    return item;
  });
  // Only what has moved is moved, so that a screen reader keeps its place.
  for (const item of drawn.values()) if (!items.includes(item)) item.remove();
  items.forEach((item, index) => {
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
  });
  if (items.length !== drawn.size) fit(list);
}

/** @param {HTMLElement} item @param {Racer} racer */
function fill(item, racer) {
  Object.assign(item.dataset, { seat: racer.id, status: racer.status, rank: racer.rank });
  for (const field of item.querySelectorAll("[data-field]")) {
    const name = field.dataset.field;
    const text = name === "gained" ? (racer.gained ? `+${racer.gained}` : "") : `${racer[name]}`;
    if (field.textContent !== text) field.textContent = text;
  }
  const marks = racer.marks.replaceAll(" ", "");
  item.querySelectorAll(".mini i").forEach((square, index) => {
    const state = STATES[marks[index]];
    if (!state) square.removeAttribute("data-state");
    else if (square.dataset.state !== state) square.dataset.state = state;
  });
}

/** Size a big screen's cards so that all of them show, as large as can be. */
export function fit(list) {
  if (!list.matches(".screen [data-fills]") || !list.children.length) return;
  const card = list.firstElementChild.getBoundingClientRect();
  const count = list.children.length;
  let widest = 0;
  for (let columns = 1; columns <= count; columns++) {
    const height = list.clientHeight / Math.ceil(count / columns);
    const width = Math.min(list.clientWidth / columns, height * card.width / card.height);
    widest = Math.max(widest, width);
  }
  const largest = LARGEST_CARD_PX * innerWidth / 1280;
  list.style.setProperty("--card-width", `${Math.floor(Math.min(widest, largest)) - 1}px`);
}
