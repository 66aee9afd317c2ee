"""The page with this browser's reminder and its switch."""

from datetime import time
from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import time_format
from django.utils.http import urlencode
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import devices
from accounts.models import Player
from accounts.players import current_player
from games.models import Edition, Game
from games.play.home import home_slug
from games.reminders import keys, reach, subscriptions
from games.reminders.forms import APPLE_REFUSES, ReminderForm, SubscriptionForm
from games.reminders.models import Reminder
from games.web.players import stored_player
from games.web.requests import Request
from games.web.responses import personal, see_other, shows_and_takes_forms

USUAL_HOUR = 18


@personal
@shows_and_takes_forms
def reminder(request: Request) -> HttpResponse:
    player = current_player(request)
    browser = devices.browser_id(request)
    reminders = Reminder.objects.filter(player=player.pk).select_related("edition")
    own = next((each for each in reminders if each.browser == browser), None)
    asked = request.POST.get("edition") or request.GET.get("edition") or _usual(player)
    editions = _editions(player.pk, asked, own.edition.slug if own else "")
    initial = {} if request.POST else {"hour": USUAL_HOUR, "edition": asked}
    if own:
        initial = {"hour": own.hour, "edition": own.edition.slug}
    form = ReminderForm(request.POST or None, editions=editions, initial=initial)

    refusal = None
    if "off" in request.POST:
        subscriptions.turn_off(browser)
        return _done(request, _("The reminder is off."), asked)
    if "off_everywhere" in request.POST:
        reminders.delete()
        return _done(request, _("Reminders are off in every browser."), asked)
    if form.is_valid():
        refusal = _save(request, form, own) if "save" in request.POST else _turn_on(request, form)
        if not refusal:
            at = time_format(time(form.cleaned_data["hour"]))
            return _done(request, _("Reminder set: %(time)s") % {"time": at}, asked)

    context = {
        "form": form,
        "refusal": refusal,
        "obstacle": APPLE_REFUSES if reach.apple_refuses_browser(request) else "",
        "reminder": own,
        "elsewhere": sum(each != own for each in reminders),
        "public_key": keys.public_key(),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render(request, "reminders/page.html", context, status=status)


@personal
@shows_and_takes_forms
def renewal(request: Request) -> HttpResponse:
    """For the service worker, when the browser has ended or replaced its push subscription.

    A GET gives what it needs to subscribe again, and a POST stores the new subscription.
    """
    player, browser = current_player(request), devices.browser_id(request)
    own = browser and Reminder.objects.filter(player=player.pk, browser=browser).first()
    if not own:
        raise Http404
    if request.method != "POST":
        return JsonResponse({"key": keys.public_key(), "token": get_token(request)})
    given = SubscriptionForm(request.POST)
    if not given.is_valid():
        return JsonResponse({"error": given.refusal}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    subscriptions.renew(own, given.subscription)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _usual(player: Player) -> str:
    """Return the slug of the edition that the player last played, or else of their home edition."""
    games = Game.objects.filter(player=player.pk, puzzle__edition__in=Edition.objects.offered())
    last = games.order_by("pk").values_list("puzzle__edition__slug", flat=True).last()
    return last or home_slug(player.home_edition)


def _editions(player_id: int | None, *also: str) -> list[Edition]:
    """Return the editions to offer: those that the player knows, and any named in `also`."""
    known = set(Edition.objects.known_to(player_id).values_list("slug", flat=True)) | set(also)
    return [edition for edition in Edition.objects.offered() if edition.slug in known]


def _turn_on(request: Request, form: ReminderForm) -> str | None:
    """Turn the reminder on. Return an error message if that fails."""
    given = SubscriptionForm(request.POST)
    if not given.is_valid():
        return given.refusal
    try:
        subscriptions.turn_on(
            stored_player(request),
            devices.name_browser(request),
            given.subscription,
            language=get_language(),
            **form.cleaned_data,
        )
    except subscriptions.TooManyBrowsers:
        return _("Reminders can be on in %(count)d browsers at most. Turn some off first.") % {
            "count": subscriptions.MAX_BROWSERS
        }
    return None


def _save(request: Request, form: ReminderForm, own: Reminder | None) -> str | None:
    """Save a new hour or edition. Return an error message if that fails."""
    if own is None:
        return _("Not saved: this reminder has been turned off.")
    if reach.apple_refuses_endpoint(own.endpoint):
        return str(APPLE_REFUSES)
    stored_player(request)  # this saves the time zone that came with the form
    subscriptions.change(own, language=get_language(), **form.cleaned_data)
    return None


def _done(request: Request, message: str, edition: str) -> HttpResponse:
    if current_player(request).pk:  # or a session would be created just for the message
        messages.success(request, message)
    return see_other(f"{reverse('reminder')}?{urlencode({'edition': edition})}")
