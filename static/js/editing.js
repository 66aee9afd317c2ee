// Once an editing form is sent, Back must lead to what is stored now. A browser would show the page
// as it was, or fetch it again and put the old text into it, which would then count as a change.

addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (!defaultPrevented && form.elements.shown) history.replaceState({ wasSent: true }, "");
});

addEventListener("pageshow", ({ persisted }) => {
  const cameBack = persisted ||
    performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (!cameBack || !history.state?.wasSent) return;
  history.replaceState(null, "");
  location.replace(location.pathname + location.search); // a reload would send a refused form again
});
