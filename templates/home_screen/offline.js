const PAGE = {{ page|safe }};
const SLOW_MS = 4000;

addEventListener("install", () => skipWaiting());

addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([clients.claim(), registration.navigationPreload?.enable()]));
});

addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  if (mode !== "navigate" || method !== "GET") return;
  event.respondWith(new Promise((respond) => {
    const timer = setTimeout(async () => {
      // The page stays hidden until it has the board, since its own text says "offline".
      if (await hasBoardFor(url)) respond(offlinePage(PAGE.replace("<body>", "<body hidden>")));
    }, SLOW_MS);
    fetchPage(event).then(respond).then(() => clearTimeout(timer));
  }));
});

async function fetchPage(event) {
  try {
    const preloaded = await event.preloadResponse;
    // In Firefox, a preload that failed resolves with an error in place of a page.
    if (preloaded && preloaded.type !== "error") return preloaded;
    return await fetch(event.request);
  } catch {
    return offlinePage(PAGE);
  }
}

function offlinePage(html) {
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(html, { status: 503, headers });
}

async function hasBoardFor(url) {
  // The offline page's own reload has no time limit, or a slow page would never arrive.
  if (await caches.delete("reloading")) return false;
  const kept = await (await caches.match("/last-board"))?.json();
  return kept?.paths.includes(new URL(url).pathname);
}

addEventListener("push", (event) => {
  const options = { icon: "{{ icon|safe }}", ...event.data.json() };
  event.waitUntil(registration.showNotification(options.title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(event.action ? unsubscribe() : clients.openWindow(event.notification.data));
});

async function unsubscribe() {
  await (await registration.pushManager.getSubscription())?.unsubscribe();
}

// A browser may end or replace a subscription by itself. The reminder then needs the new one.
addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewReminder()));

async function renewReminder() {
  const url = "{% url 'reminder_renewal' %}";
  const reply = await fetch(url, { redirect: "manual" });
  if (!reply.ok) return; // This browser has no reminder.
  const { key, token } = await reply.json();
  // This gives the present subscription, if the browser has already made one.
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const { endpoint, keys } = (await registration.pushManager.subscribe(options)).toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: token });
  await fetch(url, { method: "POST", body });
}
