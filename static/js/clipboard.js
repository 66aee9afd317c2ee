// Sharing and copying, which claim nothing that did not happen.

/** @param {ShareData} data @param {() => Promise<void>} otherwise */
export async function share(data, otherwise) {
  try {
    await navigator.share(data);
  } catch (error) {
    if (error.name !== "AbortError") await otherwise();
  }
}

/**
 * Copy `text`, or else select `shown`. `host` has the two messages, and a place to say them.
 * @param {string} text @param {HTMLElement} host @param {HTMLElement} shown
 */
export async function copy(text, host, shown) {
  const note = host.querySelector("[role=status]");
  try {
    await navigator.clipboard.writeText(text);
    note.textContent = host.dataset.copied;
  } catch {
    note.textContent = host.dataset.manual;
    shown.classList.add("shown");
    shown.scrollIntoView({ block: "nearest" });
    getSelection().selectAllChildren(shown);
  }
}
