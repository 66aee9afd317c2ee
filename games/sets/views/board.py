"""What a pupil's board and the projector's have in common: a position in the set, and hints."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.models import Game, Stats
from games.play import display
from games.play.guessing import with_given_letter
from games.play.views.game import guess_at, show_at
from games.play.views.result_panel import NextStep
from games.play.views.venue import Venue
from games.rules.phrases import letters_only
from games.rules.referee import Outcome
from games.sets.progress import Position
from games.web.responses import see_other


class SetBoard(Venue):
    heading_template = "sets/playing/heading.html"
    result_template = "sets/playing/result.html"

    def position(self) -> Position:
        raise NotImplementedError

    def next_step(self) -> NextStep:
        raise NotImplementedError

    def hinted(self) -> list[int]:
        """The positions of the letters that hints have given."""
        raise NotImplementedError

    def give_hint(self, after: int) -> int | None:
        """Give a hint and return its position, as `hints.give` does."""
        raise NotImplementedError

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            return show_at(self)
        if "letters" in self.request.POST:
            return self._choose_letters()
        return self._hint() if "hint" in self.request.POST else guess_at(self)

    def completed(self, typed: str) -> str:
        letters = self.puzzle.alphabet.join(letters_only(self.puzzle.alphabet.lower(typed)))
        is_short = len(letters) < self.puzzle.length  # only then are the hints read
        return with_given_letter(self.puzzle, typed, self.hinted() if is_short else ())

    def stamp(self, game: Game) -> str:
        return f"{len(self.hinted())}-{self.position().total}"

    def context(self, game: Game) -> dict[str, Any]:
        hinted = self.hinted()
        return {
            "position": self.position(),
            "small_letters": self.reader().small_letters,
            "hints": [self._say_hint(position) for position in hinted],
            "hinted_row": display.hinted_row(game.puzzle, hinted),
        }

    def result(self, game: Game, stats: Stats | None = None) -> dict[str, Any]:
        is_won = game.outcome == Outcome.WON
        return {
            "result": display.short_result(game),
            "praise": _("You got it!") if is_won else _("Good try! The word is"),
            "next_step": self.next_step(),
        }

    def _choose_letters(self) -> HttpResponse:
        reader = self.reader()
        reader.small_letters = self.request.POST["letters"] == "small"
        reader.save(update_fields=["small_letters"])
        if self.request.htmx:  # the board stays, with any letters typed on it
            context = {"small_letters": reader.small_letters, "swap": True}
            return render(self.request, "sets/playing/help_button.html#letter_case", context)
        return see_other(self.url())

    def _hint(self) -> HttpResponse:
        """Handle the Hint button. It sends the number of hints so far, so a resend adds none."""
        sent = self.request.POST["hint"]
        after = int(sent) if sent.isdecimal() and len(sent) < 3 else len(self.hinted())
        if (position := self.give_hint(after)) is None:
            is_over = self.game().is_over
            message = _("This game is over") if is_over else _("No more hints: you are so close!")
            return show_at(self, message=message)
        if self.request.htmx:
            return show_at(self, message=self._say_hint(position))
        return see_other(f"{self.url()}#guess")

    def _say_hint(self, position: int) -> str:
        letter = display.given_letters(self.puzzle, [position])[position]
        if not self.reader().small_letters:
            letter = self.puzzle.language_rules.alphabet.upper(letter)
        return _("Letter %(number)d is %(letter)s") % {"number": position + 1, "letter": letter}
