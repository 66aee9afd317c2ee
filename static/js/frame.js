// Loaded only by a site that may be embedded. games/site/framing.py has the server's half.

/** Whether a cookie like the session's is kept here. In another site's frame it is not. */
function keepsCookies() {
  document.cookie = "probe=1; SameSite=Lax; Max-Age=5";
  const isKept = document.cookie.split("; ").includes("probe=1");
  document.cookie = "probe=; SameSite=Lax; Max-Age=0";
  return isKept;
}

/** Opens account pages in a tab, since they refuse to be framed. @param {MouseEvent} event */
function openAccountInTab({ target }) {
  const link = target.closest("a");
  if (link && /^\/(admin|accounts|transfer|stats\/delete)\//.test(link.pathname)) {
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

if (window.top !== window) {
  if (!keepsCookies()) offerTab();
  document.addEventListener("click", openAccountInTab);
  document.addEventListener("htmx:beforeOnLoad", stopAtSignIn);
}
