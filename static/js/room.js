// <soldle-room>: keeps a room's page live. The server draws everything, and htmx swaps it.
//
// Each event of the stream has the parts that all pages share, and its id is the key of the stage
// that they belong in. If the page shows another stage, htmx fetches the new one. Where no stream
// gets through, the same request serves for polling.

const TICK_MS = 200;
const POLL_MS = 1500;
/** A stream's first event comes at once, unless something on the way holds it back. */
const FIRST_EVENT_MS = 3000;
/** The server speaks at least every 15 s, so a stream that is quiet for this long has died. */
const QUIET_MS = 20000;
const STREAM_AGAIN_MS = 30000;
/** How long a stream has to bring the next stage, once this one's time is up. */
const OVERDUE_MS = 3000;
const HURRY_SECONDS = 30;
/** Any later, and "30 seconds left" would be untrue. */
const LATE_SECONDS = 3;
const DOUBLE_TAP_MS = 400;
const HOSTS_FORMS = "#stage:not(.racing) form[hx-post]";

const find = (selector) => document.querySelector(selector);
const all = (selector) => document.querySelectorAll(selector);
const on = (name, listener) => document.addEventListener(name, listener, true);

/** Whether a request or a plain form is on its way. To act now could undo or cancel it. */
const isBusy = () => find(".htmx-request, [data-working]") !== null;

/** A duration as "2:05". */
const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

// A new stage holds the shared parts, which must then stay where they are in it.
htmx.config.allowNestedOobSwaps = false;
// Nothing here is animated by settling, which would only show a swap half done.
Object.assign(htmx.config, { attributesToSettle: [], defaultSettleDelay: 0 });

class Room extends HTMLElement {
  /** @type {EventSource | undefined} */
  #stream;
  /** The latest event, until it has been acted on. @type {?MessageEvent} */
  #event = null;
  #openedAt = 0;
  /** When to start polling, unless the stream has spoken again. */
  #silentAt = 0;
  #askedAt = 0;
  #isOffline = false;
  /** The server's clock less this device's, which may be wrong. */
  #offset = -Infinity;
  #announced = new Set();

  connectedCallback() {
    on("visibilitychange", () => this.#connect());
    addEventListener("online", () => this.#connect());
    on("htmx:afterRequest", ({ detail }) => this.#noteReply(detail));
    on("htmx:sendAbort", () => this.#say("")); // a newer request has replaced it
    on("htmx:afterSettle", () => this.#markOwnSeat());
    this.#connect();
    this.#markOwnSeat();
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** A browser allows a site only six connections, so a hidden tab gives up its stream. */
  #connect() {
    this.#stream?.close();
    if (document.hidden) return;
    this.#openedAt = Date.now();
    this.#silentAt = Date.now() + FIRST_EVENT_MS;
    this.#stream = new EventSource(this.getAttribute("stream"));
    this.#stream.addEventListener("time", ({ data }) => {
      this.#setClock(data);
      this.#silentAt = Date.now() + QUIET_MS;
    });
    this.#stream.onmessage = (event) => {
      this.#event = event;
      this.#catchUp();
    };
    // The browser reconnects by itself, unless the server refused the stream.
    this.#stream.onerror = () => {
      this.#silentAt = Math.min(this.#silentAt, Date.now() + POLL_MS);
    };
  }

  /** Act on the latest event, once any reply that is on its way has been swapped in. */
  async #catchUp() {
    if (this.#event?.lastEventId !== find("#showing").value) await find("soldle-game")?.staged;
    if (!this.#event || isBusy()) return;
    const { lastEventId: key, data: html } = this.#event;
    this.#event = null;
    if (key === find("#showing").value) htmx.swap(this, html, { swapStyle: "none" });
    else this.#refresh();
  }

  #refresh() {
    this.#askedAt = Date.now();
    htmx.trigger(this, "refresh");
  }

  /** Say when the line is down. A board says so for its own requests. */
  #noteReply({ elt, xhr: { status } }) {
    if (elt !== this && !elt.matches(HOSTS_FORMS)) return;
    // The browser has signed out, or the room has gone. The page itself says which.
    if (status === 403 || status === 404) return location.reload();
    this.#isOffline = elt === this && status !== 200;
    this.#say(status === 200 ? "" : this.dataset[elt === this ? "offline" : "notSent"]);
  }

  #say(text) {
    if (find("#offline").textContent !== text) find("#offline").textContent = text;
  }

  #markOwnSeat() {
    for (const item of all(`[data-seat="${this.getAttribute("seat")}"]`)) item.dataset.own = "";
  }

  /** The server's time is old by the moment it arrives, so the reading furthest ahead is truest. */
  #setClock(now) {
    this.#offset = Math.max(this.#offset, Number(now) - Date.now());
  }

  #tick() {
    if (document.hidden) return;
    this.#setClock(find("#showing").dataset.now);
    const { until, news } = find("#progress").dataset;
    const left = Number(until) ? until - (Date.now() + this.#offset) : Infinity;
    this.#showTime(Math.max(0, Math.ceil(left / 1000)));
    if (news) this.#announce(`found ${until}`, news);
    this.#catchUp();

    const isSilent = Date.now() > this.#silentAt;
    const needsPoll = isSilent || this.#isOffline || left < -OVERDUE_MS;
    if (needsPoll && !isBusy() && Date.now() - this.#askedAt > POLL_MS) this.#refresh();
    if (isSilent && Date.now() - this.#openedAt > STREAM_AGAIN_MS) this.#connect();
  }

  #showTime(seconds) {
    for (const clock of all("[data-clock]")) {
      const text = clock.dataset.clock === "minutes" ? minutes(seconds) : String(seconds);
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("hurry", seconds <= HURRY_SECONDS);
    }
    if (seconds <= HURRY_SECONDS && seconds > HURRY_SECONDS - LATE_SECONDS) {
      this.#announce(`hurry ${find("#progress").dataset.until}`, this.dataset.hurry);
    }
  }

  /** Tell a screen reader of a turning point, once. */
  #announce(point, text) {
    if (!this.#announced.has(point)) find("#announcer").textContent = text;
    this.#announced.add(point);
  }
}

customElements.define("soldle-room", Room);

// A quick reply puts another button under the finger, which the second of two taps would press.
let sentAt = -Infinity;

on("htmx:confirm", (event) => {
  if (!event.target.matches(HOSTS_FORMS)) return;
  if (event.timeStamp - sentAt < DOUBLE_TAP_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

// A finished board's panel takes the keyboard's place, and leaves the rivals in view.
function showEnding() {
  const ending = find("#ending[data-open]");
  ending?.removeAttribute("data-open");
  ending?.show();
}

on("soldle-ready", showEnding);
showEnding();
