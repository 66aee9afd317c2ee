// Loaded only by a site that may be embedded. games/site/framing.py has the server's half.

const NEVER_FRAMED = /^\/(admin|accounts|invitation|transfer|stats\/delete)\//;
const EDITION = /\/play\/[^/]+\//;

/** A frame on another site has cookies of its own, if the browser has kept them. */
const hasOwnCookies = () => /(^|; )frame_csrftoken=/.test(document.cookie);

/** Whether a cookie like a tab's is kept here, as it is in a frame on the same site. */
function keepsCookies() {
  document.cookie = "probe=1; SameSite=Lax; Max-Age=5";
  const isKept = document.cookie.split("; ").includes("probe=1");
  document.cookie = "probe=; SameSite=Lax; Max-Age=0";
  return isKept;
}

/** Opens other sites and account pages in a tab, since they may refuse to be framed. */
function openInTab({ target }) {
  const link = target.closest("a[href]");
  if (link && (link.origin !== location.origin || NEVER_FRAMED.test(link.pathname))) {
    link.target = "_blank";
  }
}

function offerTab() {
  location.search += `${location.search ? "&" : ""}open-in-tab`;
}

/** Stops htmx's redirect to sign-in on a members-only site, as that page refuses to be framed. */
function stopAtSignIn(event) {
  if (!event.detail.xhr.getResponseHeader("HX-Redirect")) return;
  event.preventDefault();
  offerTab();
}

/** The address that the page around gave its frame, which the server does not know. */
function embeddedAddress() {
  if (!document.referrer.startsWith(`${location.origin}/`)) sessionStorage.embedded = location.href;
  return sessionStorage.embedded ?? "";
}

function showCompact(address) {
  document.querySelector("#compact").disabled = false;
  for (const link of document.querySelectorAll(".brand, #back-to-game")) {
    link.href = address || link.href;
  }
  if (address === location.href) document.querySelector("#back-to-game")?.remove();
}

/** A dialog that opens by itself must not take the focus from someone reading the page around. */
function giveFocusBack({ target }) {
  if (target.autofocus && navigator.userActivation?.hasBeenActive === false) window.parent.focus();
}

if (window.top !== window) {
  document.addEventListener("click", openInTab);
  document.addEventListener("focusin", giveFocusBack);
  giveFocusBack({ target: document.activeElement });
  document.addEventListener("htmx:beforeOnLoad", stopAtSignIn);
  if (!hasOwnCookies() && !keepsCookies()) offerTab();
  else if (hasOwnCookies() || EDITION.test(embeddedAddress())) showCompact(embeddedAddress());
}
