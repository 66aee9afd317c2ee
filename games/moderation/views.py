"""The page on which a player chooses a text to report."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts import limits
from accounts.players import player_id
from games.moderation import complaints
from games.moderation.kinds import Reportable
from games.web.players import stored_player
from games.web.requests import Request
from games.web.responses import see_other


def report_page(
    request: Request,
    seen: list[Reportable],
    *,
    back: str,
    template: str = "moderation/report.html",
    extra: dict[str, Any] | None = None,
) -> HttpResponse:
    """Show the form that lists the texts in `seen` that others wrote, and handle its POST.

    A feature calls this from a route at its page's own address plus "report/", which is where
    moderation/link.html leads. Its view passes only what the visitor can see on that page.
    A `template` of its own extends the usual one, and gets `extra` in its context.
    """
    viewer = player_id(request)
    items = [item for item in seen if item.text and not (viewer and item.author == viewer)]
    error = ""
    if request.method == "POST":
        stamp = request.POST.get("thing")
        chosen = next((item for item in items if item.stamp == stamp), None)
        if chosen and _report(request, chosen):
            messages.success(request, _("Thank you. Your report has been sent."))
            return see_other(request.path)
        error = (
            _("That has just been changed or removed.") if stamp else _("Choose what to report.")
        )
    reported = {item.stamp for item in complaints.already_reported(items, viewer)}
    choices = [
        {
            "stamp": item.stamp,
            "label": item.kind.label,
            "text": item.shown,
            "is_reported": item.stamp in reported,
        }
        for item in items
    ]
    context = {
        "choices": choices,
        "can_report": len(reported) < len(items),
        "error": error,
        "back": back,
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if error else HTTPStatus.OK
    return render(request, template, context | (extra or {}), status=status)


def _report(request: Request, item: Reportable) -> bool:
    limits.REPORTS.spend(limits.client_address(request), share=limits.PLAYERS_AN_ADDRESS)
    reporter = stored_player(request)
    limits.REPORTS.spend(reporter.pk)
    return complaints.report(item, reporter)
