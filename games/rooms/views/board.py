"""A round on the usual board, with the rivals beside it."""

from http import HTTPStatus
from typing import Any

from csp.decorators import csp_replace
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from games import play, wording
from games.models import Game, Stats
from games.play.views.game import MAX_TYPED, guess_at, show_at
from games.play.views.result_panel import NextStep
from games.play.views.venue import Venue
from games.rooms import lookup, matches
from games.rooms.drawing import Page
from games.rooms.models import Round, Seat
from games.rooms.refusals import NotInPlay, OnlyWatches
from games.rooms.state import State, current
from games.rooms.views import context
from games.rooms.views.viewers import Viewer, viewer_of
from games.rooms.wording import explain
from games.rules.referee import Outcome
from games.web.requests import Request, arrival
from games.web.responses import personal, see_other


class RoundVenue(Venue):
    page_template = "rooms/page.html"
    heading_template = "rooms/stages/board.html#heading"
    result_template = "rooms/stages/board.html#result"

    def __init__(
        self, request: Request, seat: Seat, round_: Round, state: State | None = None
    ) -> None:
        super().__init__(request, round_.puzzle, seat.player_id)
        self.seat, self.round, self.state = seat, round_, state

    def url(self) -> str:
        """The room's address with the round named, so no late guess is played on the next word."""
        return reverse("room", args=[self.seat.room.code], query={"round": self.round.pk})

    def title(self) -> str:
        return _("Round %(number)d") % {"number": self.round.number}

    def submit(self, typed: str, turn: int, seen: str | None) -> play.Move:
        return matches.guess(
            self.seat, self.round, typed, turn=turn, seen=seen, arrived_at=arrival(self.request)
        )

    def context(self, game: Game) -> dict[str, Any]:
        room = self.seat.room
        shown = context.of_page(Viewer(room, self.seat), self.state or current(room), Page.ROOM)
        if shown["phase"] == "playing" and not game.is_over:
            # A guess may be half typed, so a page with no script reloads only when time is up.
            shown["reload_seconds"] = shown["changes_in"]
        return shown

    def result(self, game: Game, stats: Stats | None = None) -> dict[str, Any]:
        """The result panel's context. It leaves out the word, which others are still seeking."""
        is_won = game.outcome == Outcome.WON
        return {
            "result": {
                "outcome": game.outcome,
                "verdict": wording.verdict(is_won, game.turn_count, self.puzzle.tries),
                "points": self.seat.points.get(str(self.round.number), 0),
            },
            "next_step": NextStep(_("Continue"), self.seat.room.get_absolute_url()),
        }


def show(request: Request, seat: Seat, round_: Round, state: State) -> HttpResponse:
    """The room's page with the board on it or, for htmx, its new stage."""
    venue = RoundVenue(request, seat, round_, state)
    venue.game_template = "rooms/page.html#new_stage"
    return show_at(venue, is_new_stage=bool(request.htmx))


def answer(request: Request, seat: Seat) -> HttpResponse:
    """Take a guess, or tell a board what it has missed."""
    sent = request.GET.get("round", "")
    round_ = lookup.round_of(seat.room, int(sent)) if sent.isdecimal() and len(sent) < 19 else None
    try:
        if round_ is None:
            raise NotInPlay
        matches.check_in_play(seat, round_, arrival(request))
        venue = RoundVenue(request, seat, round_)
        return guess_at(venue) if request.method == "POST" else show_at(venue)
    except NotInPlay as refusal:
        return _not_in_play(request, seat, round_, refusal)


def _not_in_play(
    request: Request, seat: Seat, round_: Round | None, refusal: NotInPlay
) -> HttpResponse:
    """Say why the guess was refused. With a script, the page then moves on by itself."""
    message = explain(refusal)
    if request.htmx:
        status = HTTPStatus.UNPROCESSABLE_ENTITY
        return render(request, "play/replies/message.html", {"message": message}, status=status)
    typed = request.POST.get("guess", "")[:MAX_TYPED]
    if isinstance(refusal, OnlyWatches):
        messages.info(request, message)
    elif not (round_ and matches.was_last_guess(seat, round_, typed)):  # as after a second tap
        messages.info(request, _("The round had already ended, so your guess did not count"))
    return see_other(seat.room.get_absolute_url())


@xframe_options_sameorigin
@csp_replace({"frame-ancestors": ["'self'"]})  # type: ignore[arg-type]
@personal
@require_safe
def rivals(request: Request, code: str) -> HttpResponse:
    """The clock and leaders, in a frame that reloads without clearing a half-typed guess."""
    viewer = viewer_of(request, code)
    shown: dict[str, Any] = {"page_url": viewer.room.get_absolute_url()}
    if viewer.seat and (state := current(viewer.room)).stage.key == request.GET.get("stage"):
        shown = context.of_page(viewer, state, Page.ROOM)
    return render(request, "rooms/rivals.html", shown)
