// The admin's schedule: marks today, and looks after what is typed into a day until it is saved.

const on = (name, listener) => document.addEventListener(name, listener);

/** By the browser's clock, since the server may not know its zone. */
function markToday() {
  const now = new Date();
  const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  document.querySelector(".schedule [aria-current]")?.removeAttribute("aria-current");
  document.querySelector(`.schedule [data-date="${today}"]`)?.setAttribute("aria-current", "date");
}

/** Read a day's news out, since a screen reader ignores a live region that was just swapped in. */
function announce(day) {
  const parts = day.querySelectorAll(".outcome, .warnings");
  document.querySelector("#announcement").textContent = [...parts].map((part) => part.textContent)
    .join(" ");
}

/** Say why a day's request came to nothing. What was typed stays. */
function showFailure(day, message) {
  const note = Object.assign(document.createElement("p"), { className: "errornote" });
  note.append(message);
  day.querySelector(".outcome").replaceChildren(note);
  announce(day);
}

markToday();

// A day unfolds when it is entered, and stays so: folding it would move what is about to be tapped.
document.body.classList.add("folds");
on("focusin", ({ target }) => {
  if (target.matches("input, textarea")) target.closest(".day")?.classList.add("entered");
});

// A note is one paragraph, so Enter saves the day there too.
on("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".day textarea")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

on("input", ({ target }) => {
  const day = target.closest(".day");
  day?.classList.add("edited");
  day?.querySelector(".done")?.remove();
});

// The reply replaces the whole day, so anything typed while it is on its way would be lost.
on("beforeinput", (event) => {
  if (event.target.closest(".day")?.querySelector(".htmx-request")) event.preventDefault();
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector(".day.edited")) event.preventDefault();
});

// An admin who has been signed out is redirected to a whole page, which is no row.
on("htmx:beforeSwap", ({ detail }) => {
  if (new URL(detail.xhr.responseURL).pathname.includes("/schedule/")) return;
  detail.shouldSwap = false;
  detail.isError = true;
});

on("htmx:afterRequest", ({ detail: { successful, target, xhr } }) => {
  if (successful) return;
  const isRefused = xhr.status === 200 || xhr.status === 403;
  showFailure(
    target,
    isRefused
      ? "Nothing was changed: you have been signed out since this page was opened, or may no " +
        "longer edit it. Copy what you typed, and reload the page."
      : "The site did not answer. Check your connection, and try again.",
  );
});

on("htmx:afterSwap", ({ target: day }) => {
  if (!day.matches(".day")) return;
  markToday();
  announce(day);
  // htmx keeps the focus on a control that is still there. Reveal and "Use it anyway" are not.
  if (document.activeElement === document.body) {
    (day.querySelector("[name=words]") ?? day.querySelector(".date")).focus({
      preventScroll: true,
    });
  }
  if (day.contains(document.activeElement)) {
    day.querySelector(".outcome").scrollIntoView({ block: "nearest" });
  }
});
