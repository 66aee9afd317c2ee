"""A pupil's board.

Its address names the pupil, so a page left open on a shared tablet cannot play for the next child.
"""

from functools import cached_property
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Player
from games import cache
from games.models import Game, Puzzle
from games.play.views.result_panel import NextStep
from games.sets import editing, finding, hints, progress, session
from games.sets.models import Pupil
from games.sets.views.board import SetBoard
from games.web.requests import Request
from games.web.responses import personal, see_other, shows_and_takes_forms


class NotTheirs(Exception):
    """The browser's pupil may not, or may no longer, use this board."""


class PupilBoard(SetBoard):
    """One pupil's board for one word.

    Reading `pupil` or `position()` checks their right to it, and may raise NotTheirs. A guess in
    the middle of a game skips those queries, since having a game shows that the word is theirs.
    """

    page_template = "sets/playing/board.html"

    def __init__(self, request: Request, puzzle: Puzzle, player_id: int, code: str) -> None:
        super().__init__(request, puzzle, player_id)
        self.code = code

    @cached_property
    def pupil(self) -> Pupil:
        word_set = finding.invited_or_404(self.code)
        pupil = session.current_pupil(self.request, word_set)
        if pupil is None or word_set.is_closed:
            raise NotTheirs
        return pupil

    @cached_property
    def _progress(self) -> progress.Progress:
        return progress.of(self.pupil)

    def position(self) -> progress.Position:
        if position := self._progress.position(str(self.puzzle.code)):
            return position
        raise NotTheirs

    def url(self) -> str:
        return self.request.path

    def title(self) -> str:
        return self.pupil.word_set.name

    def context(self, game: Game) -> dict[str, Any]:
        position = self.position()
        return super().context(game) | {
            "pupil": self.pupil,
            "code": self.code,
            "shows_pin": position.number == 1 and not position.is_second_go,
        }

    def next_step(self) -> NextStep:
        """Link to the invitation page, so that no page holds the address of a later word."""
        text = _("Next word") if progress.of(self.pupil).next else _("See my words")
        return NextStep(text, reverse("set_invite", args=[self.code]))

    def reader(self) -> Player:
        """The pupil, so that their choice passes to neither the next child nor the teacher."""
        return self.pupil.player

    def hinted(self) -> list[int]:
        return hints.given_to(self.pupil, self.puzzle)

    def give_hint(self, after: int) -> int | None:
        return hints.give(self.pupil, self.puzzle, after=after)


@personal
@shows_and_takes_forms
def word(request: Request, code: str, pk: int, key: str) -> HttpResponse:
    try:
        return _board(request, code, pk, key).respond()
    except NotTheirs:
        return _to_invite(request, code)


def _board(request: Request, code: str, pupil_id: int, key: str) -> PupilBoard:
    known = session.remembered(request, code)
    if known is None or known.pupil_id != pupil_id:
        raise NotTheirs
    is_mid_game = "hint" not in request.POST and _is_past_first_turn(request.POST.get("turn", ""))
    has_valid_pin = is_mid_game and editing.open_pins(code).get(pupil_id) == known.pin
    if has_valid_pin and (started := _started_puzzle(key)):
        return PupilBoard(request, started, known.player_id, code)
    if puzzle := Puzzle.objects.filter(source=Puzzle.Source.SET, code=key).first():
        board = PupilBoard(request, puzzle, known.player_id, code)
        board.position()
        return board
    raise NotTheirs


def _is_past_first_turn(turn: str) -> bool:
    return turn.isdecimal() and len(turn) < 3 and int(turn) > 0


@cache.cached(size=1024)
def _started_puzzle(code: str) -> Puzzle | None:
    return Puzzle.objects.filter(source=Puzzle.Source.SET, code=code, is_started=True).first()


@personal
def _to_invite(request: Request, /, code: str, **route: object) -> HttpResponse:
    """Redirect to the invitation page, which shows that the set is closed, or what comes next."""
    url = reverse("set_invite", args=[code])
    if not request.htmx:
        return see_other(url)
    return HttpResponseClientRedirect(url, status=HTTPStatus.CONFLICT)


word.on_stale_form = _to_invite  # type: ignore[attr-defined]
