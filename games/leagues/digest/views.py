"""The digest's part of the owner's page, and the page from which any member shares it."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.zones import first_zone
from games.leagues.digest import status, summary, webhooks, wording
from games.leagues.digest.forms import WebhookForm
from games.leagues.models import League, Member, Webhook
from games.leagues.views.members import member_or_404
from games.locking import lock
from games.rules import calendar
from games.web.requests import Request, named_zone, site_origin, visitor_zone
from games.web.responses import personal, see_other


@personal
@require_safe
def share(request: Request, code: str) -> HttpResponse:
    league = member_or_404(request, code).league
    today = calendar.today(timezone.now(), visitor_zone(request))
    days = {"before": summary.day_before(league, today), "today": today}
    day = days.get(request.GET.get("day", ""))
    content = summary.on_request(league, day) if day else summary.latest(league, today)
    context = {
        "name": league.name,
        "code": code,
        "days": days,
        "shown": content.day,
        "share_text": wording.write(content, site_origin(request)).text(),
    }
    return render(request, "leagues/digest/share.html", context)


@personal
@require_safe
def test_outcome(request: Request, code: str) -> HttpResponse:
    """Answer htmx's polling after a test: 204 while it waits to be sent, and then the status."""
    webhook = get_object_or_404(Webhook, owner=member_or_404(request, code))
    digest = status.status(webhook)
    if digest.is_test_imminent:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "leagues/digest/settings.html#status", {"digest": digest})


def is_change(request: Request) -> bool:
    """Whether this POST to the owner's page came from one of the digest's forms."""
    return "webhook_url" in request.POST or "digest" in request.POST


def change(request: Request, owner: Member) -> HttpResponse:
    """Handle one of the digest's forms: send a test, stop the digest, or save its settings."""
    league = owner.league
    manage = reverse("manage", args=[league.code])
    match request.POST.get("digest"):
        case "test":
            limits.DIGEST_TESTS.spend(owner.player_id)
            webhooks.ask_for_test(league)
        case "remove":
            webhooks.remove(league)
            messages.success(request, _("The digest is off, and its webhook URL was deleted."))
            return see_other(manage)
        case _:
            if refusal := _save(request, owner):
                return refusal
    return see_other(f"{manage}#digest")


@transaction.atomic
def _save(request: Request, owner: Member) -> HttpResponse | None:
    """Save the digest's settings, or return the page that says why not."""
    league = owner.league
    lock(League.objects.filter(pk=league.pk))
    webhook = webhooks.of(league)
    form = _form(webhook, request.POST)
    if not form.is_valid():
        context = {"name": league.name, "code": league.code} | _context(webhook, form)
        template = "leagues/digest/refused.html"
        return render(request, template, context, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    zone = first_zone(named_zone(request), webhook and webhook.time_zone, owner.player.time_zone)
    origin = site_origin(request)
    if not webhooks.save(owner, time_zone=zone.key, origin=origin, **form.chosen()):
        raise PermissionDenied
    messages.success(request, _("Saved"))
    return None


def manage_context(owner: Member) -> dict[str, Any]:
    """Return the context that leagues/digest/settings.html needs."""
    webhook = webhooks.of(owner.league)
    return _context(webhook, _form(webhook))


def _context(webhook: Webhook | None, form: WebhookForm) -> dict[str, Any]:
    return {"digest": status.status(webhook) if webhook else None, "digest_form": form}


def _form(webhook: Webhook | None, data: Any = None) -> WebhookForm:
    current = webhook or Webhook(language=get_language())
    initial = {"hour": current.hour, "language": current.language}
    return WebhookForm(data, webhook=webhook, initial=initial)
