const PAGE = {{ page|safe }};

addEventListener("install", () => skipWaiting());

addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([clients.claim(), registration.navigationPreload?.enable()]));
});

addEventListener("fetch", (event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(fetchPage(event));
});

async function fetchPage(event) {
  try {
    const preloaded = await event.preloadResponse;
    // In Firefox, a preload that failed resolves with an error in place of a page.
    if (preloaded && preloaded.type !== "error") return preloaded;
    return await fetch(event.request);
  } catch {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    return new Response(PAGE, { status: 503, headers });
  }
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
