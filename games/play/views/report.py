"""Takes a player's report that a refused guess is a real word."""

import contextlib

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts import limits
from games.models import Puzzle
from games.rules.refusals import Refusal
from games.web.players import enrol
from games.web.requests import Request, named_zone
from games.web.responses import see_other
from games.words import reports

REPORTED_KEY = "reported"
REMEMBERED = 20


def report(request: Request, puzzle: Puzzle) -> HttpResponse:
    """Count the report, once for each player, and thank them whether or not it was kept."""
    with contextlib.suppress(Refusal):
        earlier = request.session.get(REPORTED_KEY, [])
        key = reports.reportable(puzzle, request.POST["report"])
        if key and key not in earlier:
            limits.GUESSES.spend(enrol(request, named_zone(request)).pk)
            reports.report(puzzle, key)
            request.session[REPORTED_KEY] = [*earlier, key][-REMEMBERED:]
    thanks = _("Thank you. An editor will take a look.")
    if request.htmx:
        return render(request, "play/replies/message.html", {"message": thanks})
    messages.success(request, thanks)
    return see_other(puzzle.get_absolute_url())
