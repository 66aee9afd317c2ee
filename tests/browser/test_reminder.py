"""Chromium has no push service here, so the page's subscription is a stand-in. The rest is real."""

import json

import pytest

from games.models import Reminder
from games.reminders import keys
from games.reminders.delivery import send_due
from tests.browser.devices import FULL, chromium
from tests.reminders.browser import Subscription
from tests.stand_in import stand_in

SWITCH = "[role=switch]"
NOTE = "[data-note]:visible"
PUSH_MANAGER = """
const subscription = {
  toJSON: () => (SUBSCRIPTION),
  unsubscribe: async () => localStorage.removeItem("subscribedWith"),
};
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.subscribedWith = applicationServerKey;
  return subscription;
};
PushManager.prototype.getSubscription = async () => localStorage.subscribedWith && subscription;
"""
IPHONE_TAB = "delete window.PushManager; navigator.standalone = false;"


@pytest.fixture(scope="module")
def browser(playwright):
    """The headless shell has no notifications."""
    with chromium(playwright, FULL) as browser:
        yield browser


@pytest.fixture
def phone(device, puzzle):
    def phone(subscription=None):
        subscription = subscription or Subscription()
        tab = device(permissions=["notifications"], service_workers="allow")
        given = json.dumps({"endpoint": subscription.endpoint, "keys": subscription.keys})
        tab.add_init_script(PUSH_MANAGER.replace("SUBSCRIPTION", given))
        return tab

    return phone


def test_the_switch_turns_on_a_reminder_that_is_shown_and_off_in_one_tap(
    phone, settings, clock, live_server
):
    with stand_in() as service:
        settings.SOLDLE_OUTBOUND_HOSTS = [service.host]
        subscription = Subscription(f"{service.url}/201")
        tab = phone(subscription).begin()
        tab.get_by_label("Settings").first.click()
        tab.get_by_role("link", name="Daily reminder").click()
        tab.expect(SWITCH).to_be_enabled()
        assert tab.violations() == []
        tab.get_by_label("In the time zone").select_option("19")
        tab.locator(SWITCH).dblclick()
        tab.expect(SWITCH).to_be_checked()
        tab.expect(".notice.success").to_have_text("Reminder set: 7 p.m.")
        assert tab.evaluate("localStorage.subscribedWith") == keys.public_key()
        assert (tab.violations(), tab.overflows()["x"]) == ([], False)
        clock("2026-06-10 19:00")
        send_due()
    [push] = service.received

    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("ServiceWorker.enable")
    message = json.dumps(subscription.decrypt(push.body))
    devtools.send(
        "ServiceWorker.deliverPushMessage",
        {"origin": live_server.url, "registrationId": "0", "data": message},
    )
    [worker] = tab.context.service_workers
    assert worker.evaluate(SHOW_AND_TAP) == [
        "Soldle · Classic",
        "Today’s puzzle is waiting for you.",
        ["/play/classic/", "unsubscribed"],
    ]

    tab.locator(SWITCH).click()
    tab.expect(SWITCH).not_to_be_checked()
    tab.wait_for_function("() => !localStorage.subscribedWith")
    assert not Reminder.objects.exists()


# Nothing can tap a notification of a headless browser, and only a real tap may open a window.
SHOW_AND_TAP = """async () => {
  let notification;
  for (let tries = 0; !notification && tries < 150; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    [notification] = await registration.getNotifications();
  }
  const done = [];
  clients.openWindow = (url) => done.push(url);
  const unsubscribe = () => done.push("unsubscribed");
  PushManager.prototype.getSubscription = async () => ({ unsubscribe });
  for (const action of ["", notification.actions[0].action]) {
    const tap = new NotificationEvent("notificationclick", { notification, action });
    await new Promise((waitUntil) => dispatchEvent(Object.assign(tap, { waitUntil })));
  }
  return [notification.title, notification.body, done];
}"""


def test_the_service_worker_hands_in_a_replaced_subscription(phone):
    tab, new = phone(), Subscription()
    tab.goto("/reminder/")
    tab.locator(SWITCH).click()
    tab.expect(SWITCH).to_be_checked()
    [worker] = tab.context.service_workers
    key = worker.evaluate(REPLACE_SUBSCRIPTION, {"endpoint": new.endpoint, "keys": new.keys})
    assert (key, Reminder.objects.get().endpoint) == (keys.public_key(), new.endpoint)


REPLACE_SUBSCRIPTION = """async (subscription) => {
  let key;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    key = applicationServerKey;
    return { toJSON: () => subscription };
  };
  const change = new ExtendableEvent("pushsubscriptionchange");
  await new Promise((waitUntil) => dispatchEvent(Object.assign(change, { waitUntil })));
  return key;
}"""


def test_the_page_says_when_the_browser_has_stopped_taking_it(phone):
    tab = phone()
    tab.goto("/reminder/")
    tab.locator(SWITCH).click()
    tab.expect(SWITCH).to_be_checked()
    tab.evaluate("localStorage.clear()")
    tab.reload()
    tab.expect(NOTE).to_contain_text("Reminders have stopped")
    tab.expect(SWITCH).not_to_be_checked()
    tab.evaluate("() => { PushManager.prototype.subscribe = () => Promise.reject(); }")
    tab.locator(SWITCH).click()
    tab.expect(NOTE).to_contain_text("could not set up")
    tab.reload()
    tab.expect(SWITCH).not_to_be_checked()
    tab.locator(SWITCH).click()
    tab.expect(SWITCH).to_be_checked()

    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("Emulation.setScriptExecutionDisabled", {"value": True})
    tab.reload()
    tab.locator(SWITCH).click()
    tab.expect(SWITCH).not_to_be_checked()
    assert "need JavaScript" in tab.locator("main").inner_text()
    assert not Reminder.objects.exists()


@pytest.mark.parametrize(
    ("browser_is", "says"),
    [
        (IPHONE_TAB, "Add to Home Screen"),
        ("delete window.PushManager", "can’t show notifications"),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "uses http"),
        ("Object.defineProperty(Notification, 'permission', {value: 'denied'})", "are blocked"),
    ],
)
def test_a_browser_that_cannot_be_reminded_is_told_why(device, puzzle, browser_is, says):
    tab = device(has_touch=True)
    tab.add_init_script(browser_is)
    tab.goto("/reminder/")
    tab.expect(NOTE).to_contain_text(says)
    tab.expect(SWITCH).to_be_disabled()
    if browser_is == IPHONE_TAB:
        tab.expect(f"{NOTE} a").to_have_attribute("href", "/transfer/")
        assert tab.violations() == []


def test_a_new_time_is_saved_as_it_is_chosen_or_goes_back(phone, line):
    tab = phone(Subscription("https://fcm.googleapis.com/send"))
    tab.goto("/reminder/")
    tab.locator(SWITCH).click()
    tab.expect(SWITCH).to_be_checked()
    tab.wait_for_load_state()
    tab.expect("[name=save]").to_be_hidden()
    for hour in [7, 8]:
        tab.select_option("[name=hour]", str(hour))
        tab.expect("#reminder-outcome").to_have_text("Saved")
        assert Reminder.objects.get().hour == hour
    with line.down("/reminder/"):
        tab.select_option("[name=hour]", "9")
        tab.expect("#reminder-outcome").to_contain_text("Not saved")
    tab.expect("[name=hour]").to_have_value("8")
