// The interactive parts of the result panel: its extras, the countdown and sharing.
import { copy, share } from "./clipboard.js";

const NOTE_MS = 3500;
const TIMEOUT_MS = 15000;
const RETRIES_MS = [1000, 3000, 9000];

/** Resolves once the page has these style sheets. @param {string[]} urls */
export function addStyles(urls) {
  const add = (href) =>
    new Promise((onload, onerror) => {
      const link = document.createElement("link");
      document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
    });
  return Promise.all(urls.map(add));
}

/** The part of the panel that scrolls. It fetches the extras from `src`, and swaps each in. */
class Extras extends HTMLElement {
  #isAsking = false;
  #isDone = false;
  #askAgain = () => this.#ask();

  connectedCallback() {
    addEventListener("online", this.#askAgain);
    this.closest("dialog").addEventListener("close", () => {
      this.style.removeProperty("height");
      this.#ask();
    });
    this.#ask();
  }

  disconnectedCallback() {
    removeEventListener("online", this.#askAgain);
  }

  /** Fetch the extras, with retries. The panel works without them, so failure is silent. */
  async #ask() {
    if (this.#isAsking || this.#isDone) return;
    this.#isAsking = true;
    for (const wait of [0, ...RETRIES_MS]) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      if (!this.isConnected) break;
      this.#isDone = await this.#load().catch(() => false);
      if (this.#isDone) break;
    }
    this.#isAsking = false;
  }

  /** @returns {Promise<boolean>} false if asking again might go better */
  async #load() {
    const query = new URLSearchParams({ tz: Intl.DateTimeFormat().resolvedOptions().timeZone });
    const response = await fetch(`${this.getAttribute("src")}?${query}`, {
      headers: { "Accept-Language": document.documentElement.lang },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok || response.redirected) return response.status < 500;
    const reply = document.createElement("template");
    reply.innerHTML = await response.text();
    if (this.isConnected) this.#place([...reply.content.children]);
    return true;
  }

  /** An open panel keeps its size, so that nothing moves under a thumb. @param {Element[]} parts */
  #place(parts) {
    const isOpen = this.closest("dialog").open;
    if (isOpen) this.style.height = getComputedStyle(this).height;
    this.classList.remove("waiting");
    for (const part of parts) {
      const slot = document.getElementById(part.id);
      if (!slot) continue; // the site was upgraded since this panel was drawn
      if (part.href) slot.href = part.getAttribute("href");
      if (slot.textContent === part.textContent) continue;
      slot.replaceChildren(...part.childNodes);
      slot.classList.toggle("late", isOpen);
    }
  }
}

/** A duration as "07:05:09". @param {number} seconds */
function formatDuration(seconds) {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

/** Counts `seconds` down in its <time>, then shows its link to the new puzzle. */
class Countdown extends HTMLElement {
  #timer;

  connectedCallback() {
    const end = Date.now() + Number(this.getAttribute("seconds")) * 1000;
    const tick = () => {
      const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
      this.querySelector("time").textContent = formatDuration(left);
      this.querySelector("p").hidden = left === 0;
      this.querySelector("a").hidden = left > 0;
    };
    this.#timer = setInterval(tick, 1000);
    tick();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }
}

/** Shares or copies its <pre>. Where the browser can do neither, it shows the text to select. */
class Share extends HTMLElement {
  #noteTimer;

  connectedCallback() {
    const shareButton = this.querySelector("[name=share]");
    const copyButton = this.querySelector("[name=copy]");
    const copyGrid = () => this.#copy();

    shareButton.onclick = () => share({ text: this.followTheme() }, copyGrid);
    copyButton.onclick = copyGrid;
    copyButton.hidden = !navigator.share; // without a share sheet, Share itself copies
    this.followTheme();
  }

  async #copy() {
    const grid = this.querySelector("pre");
    clearTimeout(this.#noteTimer);
    await copy(this.followTheme(), this, grid);
    if (grid.classList.contains("shown")) return;
    this.#noteTimer = setTimeout(() => this.querySelector("p").replaceChildren(), NOTE_MS);
  }

  /**
   * Recolour the grid's squares. Only the browser knows whether an automatic theme is dark now.
   * @returns {string} the text to share
   */
  followTheme() {
    const { theme, highContrast } = document.documentElement.dataset;
    const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const dark = theme === "dark" || (theme === "auto" && prefersDark);
    const contrast = highContrast !== undefined;
    const grid = this.querySelector("pre");
    grid.textContent = grid.textContent
      .replace(/[⬛⬜]/gu, dark ? "⬛" : "⬜")
      .replace(/[🟩🟧]/gu, contrast ? "🟧" : "🟩")
      .replace(/[🟨🟦]/gu, contrast ? "🟦" : "🟨");
    return grid.textContent;
  }
}

customElements.define("soldle-extras", Extras);
customElements.define("soldle-countdown", Countdown);
customElements.define("soldle-share", Share);
