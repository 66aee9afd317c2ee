// The reminder's switch. Turning it on subscribes this browser, and then sends the plain form.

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

/** Correct the switch and its note, if the browser and the server disagree about the reminder. */
async function reconcile() {
  const note = obstacle();
  if (toggle.name === "on") toggle.disabled = Boolean(note);
  if (note) return explain(note);
  form.querySelector("[data-note=denied]").hidden = true;
  if (toggle.name === "off" && !(await currentSubscription())) {
    toggle.name = "on";
    toggle.setAttribute("aria-checked", "false");
    form.elements.save.hidden = true;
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
