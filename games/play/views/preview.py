"""Lets an editor play any day of the schedule as a reader will."""

from dataclasses import replace
from datetime import date
from typing import Any

from django.contrib import admin
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.players import current_player
from games.models import Game, Stats
from games.play import display
from games.play.views.game import guess_at, show_at
from games.play.views.result_panel import NextStep
from games.play.views.unsaved_venue import UnsavedVenue
from games.schedule.admin.days import month_url, viewable_edition
from games.web.requests import Request, site_origin
from games.web.responses import see_other, shows_and_takes_forms


class PreviewVenue(UnsavedVenue):
    session_key = "preview"
    page_template = "play/preview.html"
    heading_template = "play/preview.html#heading"
    result_template = "play/result/preview.html"

    def url(self) -> str:
        return self.request.path

    def title(self) -> str:
        return display.title(self.puzzle)

    def context(self, game: Game) -> dict[str, Any]:
        return {"next_step": self._back()}

    def result(self, game: Game, stats: Stats | None = None) -> dict[str, Any]:
        result = display.result(game, current_player(self.request), site_origin(self.request))
        assert result
        return {
            "result": replace(result, share_text=""),
            "meanings": display.meanings(game),
            "next_step": self._back(),
        }

    def _back(self) -> NextStep:
        assert self.puzzle.edition
        assert self.puzzle.date
        url = month_url(self.puzzle.edition, self.puzzle.date)
        return NextStep(_("Back to the schedule"), url)


@admin.site.admin_view
@shows_and_takes_forms
def play(request: Request, pk: int, day: date) -> HttpResponse:
    puzzle = get_object_or_404(viewable_edition(request, pk).puzzles, date=day)
    if "again" in request.GET:
        request.session.pop(PreviewVenue.session_key, None)
        return see_other(request.path)
    venue = PreviewVenue(request, puzzle, None)
    return guess_at(venue) if request.method == "POST" else show_at(venue)
