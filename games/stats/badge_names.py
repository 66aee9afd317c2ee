"""What each badge is called, and how it is earned. `games.rules.badges` does the counting."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Label(NamedTuple):
    name: "StrOrPromise"
    how: "StrOrPromise"


GROUPS: dict["StrOrPromise", dict[str, Label]] = {
    _("Streaks"): {
        "streak-3": Label(_("3-day streak"), _("Win the daily puzzle 3 days in a row.")),
        "streak-7": Label(_("7-day streak"), _("Win the daily puzzle 7 days in a row.")),
        "freeze": Label(_("First freeze"), _("Earn a streak freeze.")),
        "streak-30": Label(_("30-day streak"), _("Win the daily puzzle 30 days in a row.")),
        "streak-100": Label(_("100-day streak"), _("Win the daily puzzle 100 days in a row.")),
        "streak-365": Label(_("365-day streak"), _("Win the daily puzzle 365 days in a row.")),
    },
    _("Wins"): {
        "first-win": Label(_("First win"), _("Win a game.")),
        "in-two": Label(_("Solved in two"), _("Win a daily puzzle in two tries or fewer.")),
        "in-one": Label(_("Solved in one"), _("Win a daily puzzle on the first try.")),
        "last-try": Label(_("Last-try win"), _("Win a daily puzzle on the last try.")),
        "full-day": Label(_("Three in a day"), _("Win three of the same day’s puzzles, on time.")),
        "hard-mode": Label(_("10 hard mode wins"), _("Win 10 daily puzzles in hard mode.")),
        "archive": Label(_("10 archive wins"), _("Win 10 puzzles from the archive.")),
        "challenge": Label(_("Challenge won"), _("Win a friend’s challenge.")),
        "hundred-wins": Label(_("100 wins"), _("Win 100 daily puzzles.")),
    },
    _("Editions"): {
        "classic": Label(_("First Classic game"), _("Finish a game of Classic.")),
        "duo": Label(_("First Duo game"), _("Finish a game of Duo.")),
        "quad": Label(_("First Quad game"), _("Finish a game of Quad.")),
        "adversary": Label(_("First Adversary game"), _("Finish a game of Adversary.")),
        "long": Label(_("First Long game"), _("Finish a game of Long.")),
        "places": Label(_("First Places game"), _("Finish a game of Places.")),
        "languages": Label(_("Two languages"), _("Finish games in two languages.")),
    },
}
