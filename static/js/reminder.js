// The reminder's page. Turning the switch on subscribes this browser, and then sends the plain form.
// Once it is on, a new time or puzzle is saved as it is chosen.

/** On a weak line, a browser may wait for its push service without end. */
const PATIENCE_MS = 20000;

const form = document.querySelector("#reminder");
const toggle = form.querySelector("[role=switch]");

/** @param {string} name The one note to show, or "" for none. */
function explain(name) {
  for (const note of form.querySelectorAll("[data-note]")) note.hidden = note.dataset.note !== name;
}

/** @returns {string | undefined} The note that says why this browser can get no reminder. */
function obstacle() {
  if (!isSecureContext) return "insecure";
  if (form.querySelector("[data-note=apple]")) return "apple";
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) {
    // Only Apple's browsers have `standalone`, and a Mac has no touch screen.
    const isAppleTab = navigator.standalone === false && navigator.maxTouchPoints > 0;
    return isAppleTab ? "home-screen" : "unsupported";
  }
  if (Notification.permission === "denied") return "denied";
}

async function currentSubscription() {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.pushManager.getSubscription();
}

/** @returns {Promise<PushSubscription>} */
async function subscribe() {
  await navigator.serviceWorker.register("/offline.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier subscription may have expired, or belong to another player.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
}

let isAsking = false;

async function turnOn() {
  isAsking = true;
  explain("asking");
  try {
    // This must come first: Safari shows the prompt only straight after a tap.
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return explain(permission === "denied" ? "denied" : "");
    const tooLong = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
    const { endpoint, keys } = (await Promise.race([subscribe(), tooLong])).toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) {
      form.elements[name].value = value;
    }
    explain("");
    form.requestSubmit(toggle);
  } catch {
    explain("failed");
  } finally {
    isAsking = false;
  }
}

toggle.addEventListener("click", (event) => {
  const isReady = toggle.name === "off" || form.elements.endpoint.value;
  if (isReady) return;
  event.preventDefault();
  if (!isAsking) turnOn();
});

const outcome = form.querySelector("#reminder-outcome");
const choices = [form.elements.hour, form.elements.edition];
/** The time and puzzle that the server last confirmed. */
let confirmed = choices.map(({ value }) => value);
let saving = Promise.resolve();

/** Send the form, and take from the page that comes back what is now stored. */
async function save() {
  const body = new FormData(form);
  body.set("save", "");
  let hasFailed = false;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(location.href, { method: "POST", body, signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // A refusal, such as a newer choice in another tab, is explained by the page that Save brings.
    if (!response.ok) return form.requestSubmit(form.elements.save);
    const stored = page.forms.reminder.elements;
    form.elements.shown.value = stored.shown.value;
    confirmed = choices.map(({ name }) => stored[name].value);
  } catch {
    hasFailed = true;
  }
  const hasChangedAgain = choices.some(({ name, value }) => value !== body.get(name));
  if (hasChangedAgain) return;
  choices.forEach((choice, index) => choice.value = confirmed[index]);
  outcome.classList.toggle("failed", hasFailed);
  outcome.textContent = outcome.dataset[hasFailed ? "failed" : "saved"];
}

form.addEventListener("change", () => {
  if (toggle.name !== "off") return;
  outcome.replaceChildren();
  document.querySelector(".notice.success")?.remove(); // it names the earlier time
  saving = saving.then(save);
});

/** Correct the switch and its note, if the browser and the server disagree about the reminder. */
async function reconcile() {
  const note = obstacle();
  if (toggle.name === "on") toggle.disabled = Boolean(note);
  if (note) return explain(note);
  form.querySelector("[data-note=denied]").hidden = true;
  if (toggle.name === "off" && !(await currentSubscription())) {
    toggle.name = "on";
    toggle.setAttribute("aria-checked", "false");
    explain("lapsed");
  }
}

reconcile();
// The player may be back from allowing notifications in the settings.
document.addEventListener("visibilitychange", reconcile);

// Back may bring the page out of memory, with a subscription that has ended since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// A browser that has lost its cookies would go on getting a reminder that shows here as off.
if (toggle.name === "on" && !obstacle()) currentSubscription().then((old) => old?.unsubscribe());
