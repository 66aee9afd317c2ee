"""The owner's page with the class's live results, the page for the projector, and the CSV."""

from functools import cache
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import get_template, render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.players import player_id
from games.languages import languages
from games.sets import results
from games.sets.export import file_name, results_csv
from games.sets.models import WordSet
from games.sets.owner.access import for_owner
from games.sets.results import ClassResults, GoResult, State, WordResult
from games.web.invitations import invitation
from games.web.requests import Request
from games.web.responses import csv_download, personal, see_other

WORDS_A_TABLE = 20
"""The columns in one table of results: as many as fit across a sheet of paper."""
HARDEST_SHOWN = 10
"""How many of the hardest words are listed, if they do not all fit in one table."""
HELP_SHOWN = 8
POLL_SECONDS = 3
CELLS_A_SECOND = 2000
"""The page waits a second between polls for every so many cells, to spare server and browser."""
LEGEND = [
    WordResult(GoResult(State.SOLVED, 2)),
    WordResult(GoResult(State.SOLVED, 4, hints=1)),
    WordResult(GoResult(State.MISSED)),
    WordResult(GoResult(State.MISSED), GoResult(State.SOLVED, 3)),
    WordResult(GoResult(State.STUCK, 3)),
    WordResult(GoResult(State.TRYING, 1)),
    WordResult(),
]


@for_owner
@require_safe
def show(request: Request, word_set: WordSet) -> HttpResponse:
    context = _results_context(request, word_set, results.version(word_set)) | _invitation(
        request, word_set
    )
    return render(request, "sets/owner/page.html", context)


@personal
@require_safe
def live(request: Request, code: str) -> HttpResponse:
    """Answer htmx's polling with the results alone, or with 204 if they have not changed."""
    if not request.htmx:
        return see_other(reverse("set", args=[code]))
    word_set = WordSet.objects.filter(code=code, owner=player_id(request)).first()
    if word_set is None:  # deleted, or its owner has signed out: the results must leave the screen
        return HttpResponseClientRefresh()
    version = results.version(word_set)
    if version == request.GET.get("version"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "sets/owner/results.html", _results_context(request, word_set, version))


@for_owner
@require_safe
def screen(request: Request, word_set: WordSet) -> HttpResponse:
    context = {"word_set": word_set, **_invitation(request, word_set)}
    return render(request, "sets/owner/screen.html", context)


@for_owner
@require_safe
def export(request: Request, word_set: WordSet) -> HttpResponse:
    return csv_download(file_name(word_set), results_csv(word_set))


def _invitation(request: Request, word_set: WordSet) -> dict[str, object]:
    return invitation(request, word_set.get_invite_url(), word_set.short_code)


def _results_context(request: Request, word_set: WordSet, version: str) -> dict[str, Any]:
    class_results, shows_all = ClassResults(word_set), "all" in request.GET
    needing_help, hardest = class_results.needing_help(), class_results.hardest()
    shown = hardest if shows_all or len(hardest) <= WORDS_A_TABLE else hardest[:HARDEST_SHOWN]
    near_misses = results.near_misses([column.word for column in shown])
    return {
        "word_set": word_set,
        "language": languages()[word_set.language],
        "version": version,
        "shows_all": shows_all,
        "seconds": max(
            POLL_SECONDS, len(class_results.rows) * len(class_results.words) // CELLS_A_SECOND
        ),
        "words": [word.entry for word in class_results.words if not word.is_removed],
        "class_size": len(class_results.rows),
        "needing_help": needing_help if shows_all else needing_help[:HELP_SHOWN],
        "has_more_needing_help": not shows_all and len(needing_help) > HELP_SHOWN,
        "tables": _tables(word_set, class_results),
        "legend": LEGEND,
        "hardest": [(column, near_misses[column.word.pk]) for column in shown],
        "has_more_words": len(shown) < len(hardest),
    }


def _tables(word_set: WordSet, class_results: ClassResults) -> list[dict[str, Any]]:
    """Build the tables of results. There may be 40,000 cells, so equal ones are rendered once."""

    @cache
    def cell(result: WordResult) -> str:
        return render_to_string("sets/owner/results.html#cell", {"result": result}).strip()

    url = reverse("set_class", args=[word_set.code])
    heading = get_template("sets/owner/results.html#row_heading")
    rows = [
        (
            heading.render({"row": row, "class_url": url}).strip(),
            list(map(cell, row.results)),
        )
        for row in class_results.rows
    ]
    return [
        {
            "words": class_results.words[first : first + WORDS_A_TABLE],
            "rows": [
                SafeString("".join([name, *cells[first : first + WORDS_A_TABLE]]))
                for name, cells in rows
            ],
        }
        for first in range(0, len(class_results.words), WORDS_A_TABLE)
    ]
