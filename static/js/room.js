// <soldle-room>: keeps a room's page live, and fetches the next page when the room moves on.
import { Feed } from "./room-feed.js";
import { drawPlayers, fit, readRacer } from "./room-players.js";

const TICK_MS = 200;
/** How long a stream has to bring the next stage, once this one's time is up. */
const OVERDUE_MS = 300;
const ASK_AGAIN_MS = 1000;
/** A room's pages are not all fetched at one instant. A round's start is hardly held back. */
const JITTER_MS = { playing: 100, other: 600 };
/** A page that has not come by then is asked for again. */
const STALLED_MS = 10000;
const HURRY_SECONDS = 30;
/** Any later, and "30 seconds left" would be untrue. */
const LATE_SECONDS = 3;

const all = (selector) => document.querySelectorAll(selector);
const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

/** A duration as "2:05". */
const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

class Room extends HTMLElement {
  /** The server's clock less this device's, which may be wrong. */
  #offset = -Infinity;
  /** The latest time and version that the server has given. */
  #serverTime = 0;
  #version = this.#number("version");
  #until = this.#number("until");
  #askedAt = 0;
  #isLeaving = false;
  #announced = new Set();

  connectedCallback() {
    this.feed = new Feed({
      events: this.getAttribute("events"),
      state: this.getAttribute("state"),
    });
    this.feed.addEventListener("state", ({ detail }) => this.#show(detail));
    this.feed.addEventListener("offline", () => this.#showOffline(true));
    this.feed.addEventListener("refused", () => this.#fetchPage(0));
    this.feed.open();

    const wake = () => document.hidden || this.feed.open();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", ({ persisted }) => persisted && wake());
    addEventListener("pagehide", () => this.feed.close());
    addEventListener("resize", () => all("[data-shows]").forEach(fit));

    all("[data-shows]").forEach(fit);
    this.#setClock(this.#number("now"));
    this.#tick();
    setInterval(() => this.#tick(), TICK_MS);
  }

  #number(attribute) {
    return Number(this.getAttribute(attribute));
  }

  /** The server's time is old by the moment it arrives, so the reading furthest ahead is truest. */
  #setClock(now) {
    this.#serverTime = Math.max(this.#serverTime, now);
    this.#offset = Math.max(this.#offset, now - Date.now());
  }

  /** @param {import("./room-feed.js").State} state */
  #show(state) {
    this.#showOffline(false);
    this.#setClock(state.now);
    const hasEnded = state.until !== null && state.until <= this.#serverTime;
    if (state.version < this.#version || hasEnded) return;
    this.#version = state.version;

    const seat = this.#number("seat");
    const racers = state.players.map(readRacer);
    const own = racers.find((racer) => racer.id === seat);
    const hasLostSeat = seat > 0 && !own;
    const hasSwitched = (own?.rank > 0) !== this.hasAttribute("racing");
    // The host's buttons come with the page, but a board is not taken away for them.
    const hasNewRole = (state.host === seat) !== this.hasAttribute("hosting") &&
      !document.querySelector("soldle-game");
    if (state.stage !== this.getAttribute("stage") || hasLostSeat || hasSwitched || hasNewRole) {
      this.#fetchPage(Math.random() * (JITTER_MS[state.phase] ?? JITTER_MS.other));
      return;
    }

    this.#until = state.until;
    for (const list of all("[data-shows]")) drawPlayers(list, racers, { seat, host: state.host });
    for (const count of all("[data-count]")) count.textContent = racers.length;
    for (const note of all("[data-if-locked]")) note.hidden = !state.locked;
    const winner = racers.find((racer) => racer.status === "won");
    if (state.phase === "playing" && winner && winner.id !== seat) {
      this.#announce("found", winner.name);
    }
  }

  #tick() {
    if (!this.#until) return;
    const left = this.#until - (Date.now() + this.#offset);
    const seconds = Math.max(0, Math.ceil(left / 1000));
    for (const clock of all("[data-clock]")) {
      const text = clock.dataset.clock === "minutes" ? minutes(seconds) : String(seconds);
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("hurry", seconds <= HURRY_SECONDS);
    }
    if (seconds <= HURRY_SECONDS && seconds > HURRY_SECONDS - LATE_SECONDS) {
      this.#announce("hurry");
    }
    if (left < -OVERDUE_MS && !this.#isLeaving && Date.now() - this.#askedAt > ASK_AGAIN_MS) {
      this.#askedAt = Date.now();
      this.feed.poll();
    }
  }

  /** Tell a screen reader of a turning point, once. */
  #announce(point, name = "") {
    if (this.#announced.has(point)) return;
    this.#announced.add(point);
    const text = this.dataset[point].replace("{name}", () => name);
    this.querySelector("#announcer").textContent = text;
  }

  #showOffline(isOffline) {
    const note = this.querySelector("#offline");
    const text = isOffline ? this.dataset.offline : "";
    if (note.textContent !== text) note.textContent = text;
  }

  /** Only ever after word from the server, so that a lost line leaves the page as it is. */
  async #fetchPage(delay) {
    if (this.#isLeaving) return;
    this.#isLeaving = true;
    await sleep(delay);
    await document.querySelector("soldle-game")?.staged; // the last row finishes turning
    location.replace(this.getAttribute("page"));
    await sleep(STALLED_MS);
    this.#isLeaving = false;
  }
}

customElements.define("soldle-room", Room);

// A finished board's panel takes the keyboard's place, and leaves the rivals in view.
function showEnding() {
  const ending = document.querySelector("#ending[data-open]");
  ending?.removeAttribute("data-open");
  ending?.show();
}

document.addEventListener("soldle-ready", showEnding, true);
showEnding();
