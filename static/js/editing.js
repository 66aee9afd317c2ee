// Once an editing form is sent, Back must lead to what is stored now. On the page as it was, putting
// a value back would look like leaving it alone, and would not be saved.

let wasSent = false;

addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || !form.elements.shown) return;
  wasSent = true;
  form.autocomplete = "off"; // so that its text is not put into a newly fetched page
});

addEventListener("pageshow", ({ persisted }) => {
  // A reload would send a refused form again.
  if (persisted && wasSent) location.replace(location.pathname + location.search);
});
