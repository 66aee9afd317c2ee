// The interactive parts of the result panel: skill and luck, the countdown and sharing.
import { copy, share } from "./clipboard.js";

const NOTE_MS = 3500;

/** Resolves once the page has these style sheets. @param {string[]} urls */
export function addStyles(urls) {
  const add = (href) =>
    new Promise((onload, onerror) => {
      const link = document.createElement("link");
      document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
    });
  return Promise.all(urls.map(add));
}

/** Replaces its text with skill and luck from `src`. If they don't come, the text still serves. */
class Skill extends HTMLElement {
  async connectedCallback() {
    try {
      const headers = { "Accept-Language": document.documentElement.lang };
      const response = await fetch(this.getAttribute("src"), { headers, redirect: "error" });
      if (response.ok) this.innerHTML = await response.text();
    } catch {
      // The link around this element leads to the same figures.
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
      this.toggleAttribute("ended", left === 0);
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
    const copyGrid = () => this.#copy();
    const openSheet = () => share({ text: this.followTheme() }, copyGrid);
    // A phone's share sheet can copy too. A desktop's often cannot, so there Share only copies.
    const isTouch = matchMedia("(pointer: coarse)").matches;
    this.querySelector("[name=share]").onclick = isTouch ? openSheet : copyGrid;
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

customElements.define("soldle-skill", Skill);
customElements.define("soldle-countdown", Countdown);
customElements.define("soldle-share", Share);
