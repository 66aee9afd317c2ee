"""The class plays a set together on the projector.

No Game is stored: the current word's guesses are kept in the owner's session.
"""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models import Game
from games.play.views.result_panel import NextStep
from games.play.views.unsaved_venue import UnsavedVenue
from games.sets import hints, progress
from games.sets.models import SetWord, WordSet
from games.sets.owner.access import for_owner
from games.sets.views.board import SetBoard
from games.web.requests import Request
from games.web.responses import shows_and_takes_forms

SESSION_KEY = "together"


class ClassBoard(UnsavedVenue, SetBoard):
    session_key = SESSION_KEY
    page_template = "sets/playing/together.html"

    def __init__(self, request: Request, words: list[SetWord], number: int) -> None:
        self.word_set, self.number, self.total = words[0].word_set, number, len(words)
        super().__init__(request, words[number - 1].puzzle, self.word_set.owner_id)

    def url(self) -> str:
        return self.request.path

    def title(self) -> str:
        return self.word_set.name

    def position(self) -> progress.Position:
        return progress.Position(self.number, self.total, is_second_go=False)

    def next_step(self) -> NextStep:
        url = reverse("set_together_word", args=[self.word_set.code, self.number + 1])
        return NextStep(_("Next word") if self.number < self.total else _("Finish"), url)

    def context(self, game: Game) -> dict[str, Any]:
        return super().context(game) | {"code": self.word_set.code}

    def hinted(self) -> list[int]:
        return list(self.kept.get("hints", []))

    def give_hint(self, after: int) -> int | None:
        hinted = self.hinted()
        if after < len(hinted):
            return hinted[after]
        position = hints.next_position(self.game(), hinted)
        if position is not None:
            self.keep(hints=[*hinted, position])
        return position


@for_owner
@require_safe
def start(request: Request, word_set: WordSet) -> HttpResponse:
    request.session.pop(SESSION_KEY, None)
    return redirect("set_together_word", word_set.code, 1)


@for_owner
@shows_and_takes_forms
def word(request: Request, word_set: WordSet, number: int) -> HttpResponse:
    """Play the set's word at `number`, counted from 1. Past the last word, show the end page."""
    words = list(word_set.current_words())
    if word_set.is_shuffled:
        words.sort(key=lambda word: progress.shuffle_key(word_set, None, word.pk))
    if 1 <= number <= len(words):
        return ClassBoard(request, words, number).respond()
    if request.htmx or request.method == "POST":
        raise Http404
    request.session.pop(SESSION_KEY, None)
    context = {"set_name": word_set.name, "code": word_set.code}
    return render(request, "sets/playing/together_end.html", context)
