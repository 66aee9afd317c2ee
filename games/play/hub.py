"""The daily puzzles on the games page, in the order that suits one player."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import cast

from django.db.models import Count, Q
from django.utils import formats, timezone

from accounts.models import Player
from accounts.origin import public_host
from games import cache
from games.languages import interface_language, languages
from games.models import Edition, Game
from games.models.site import current_site
from games.rules import share
from games.rules.badges import Played
from games.rules.referee import Outcome

HABIT_WINDOW = timedelta(days=28)
EVERY_LANGUAGE = "countries"
"""The list language whose names can be typed in any of the interface's."""


@dataclass(frozen=True)
class Daily:
    """One edition's puzzle of the day, as it stands for one player."""

    edition: Edition
    game: Game | None
    is_foreign: bool
    """The edition is in another language than the player's, and they do not play it."""

    @property
    def is_finished(self) -> bool:
        return self.game is not None and self.game.is_over


def dailies(player: Player, today: date) -> list[Daily]:
    """Return today's puzzles, in at most three queries.

    The editions that the player plays most come first, then their home edition, then those in their
    own language.
    """
    homes = _homes(player)
    at_home = Edition.objects.offered().filter(slug__in=homes)  # even if it is unlisted
    editions = (Edition.objects.known_to(player.pk) | at_home).filter(first_date__lte=today)
    editions = editions.with_a_word(today)
    habits, games = _habits(player, today), _games(player, today)
    return _in_order(editions.select_related("word_list"), homes, habits, games)


def next_unplayed(
    player: Player, today: date, finished: Collection[Played], after: Edition | None = None
) -> Edition | None:
    """Return the first of today's editions that the player has not finished, except `after`.

    A last guess asks for this, so it works from the `finished` games that the guess has read.
    """
    homes, known = _homes(player), {game.edition for game in finished}
    done = {game.edition for game in finished if game.day == today}
    habits = Counter(
        game.edition
        for game in finished
        if game.edition and game.day and today - HABIT_WINDOW <= game.day < today
    )
    editions = [
        edition
        for edition in _offered_editions()
        if edition.pk in known or edition.slug in homes or _may_follow(after, edition)
        if edition.first_date <= today and edition.pk not in done and edition != after
    ]
    dailies = _in_order(editions, homes, habits, {})
    return next((daily.edition for daily in dailies if not daily.is_foreign), None)


def _may_follow(finished: Edition | None, unplayed: Edition) -> bool:
    """Whether to suggest a new edition. The site's own game does not lead on to a bundled one."""
    is_from_own = finished is not None and not finished.is_bundled
    return unplayed.is_listed and not (is_from_own and unplayed.is_bundled)


@cache.cached(size=1)
def _offered_editions() -> list[Edition]:
    editions = Edition.objects.offered().with_a_word(timezone.localdate())
    return list(editions.select_related("word_list"))


def _homes(player: Player) -> list[str]:
    """Return the slugs of the player's home edition and the site's, where there is one."""
    site_home = current_site().home_edition
    slugs = [player.home_edition, site_home.slug if site_home else ""]
    return [slug for slug in slugs if slug]


def _in_order(
    editions: Iterable[Edition],
    homes: list[str],
    habits: dict[int, int],
    games: dict[int | None, Game],
) -> list[Daily]:
    chosen = homes[0] if homes else ""

    def order(edition: Edition) -> tuple[int, bool, bool, bool]:
        is_chosen = edition.slug == chosen
        return -habits.get(edition.pk, 0), not is_chosen, _is_foreign(edition), not _is_own(edition)

    def is_theirs(edition: Edition) -> bool:
        return edition.pk in habits or edition.slug == chosen

    return [
        Daily(edition, games.get(edition.pk), _is_foreign(edition) and not is_theirs(edition))
        for edition in sorted(editions, key=order)
    ]


def share_text(finished: Iterable[Game], today: date) -> str:
    """Return the day's scores, to paste into a chat. Scores come first so that names line up."""
    lines = []
    for game in finished:
        weather = "☀️" if game.outcome == Outcome.WON else "☁️"
        score = share.score(game.puzzle.deal, game.history) + ("*" if game.hard_mode else "")
        lines.append(f"{weather} {score} {cast(Edition, game.puzzle.edition).label}")
    heading = f"{current_site().name} · {formats.date_format(today)}"
    return "\n\n".join(filter(None, [heading, "\n".join(lines), public_host()]))


def _habits(player: Player, today: date) -> dict[int, int]:
    """Count the recent days on which the player played each edition.

    Today is not counted, so that the order of the cards stays the same all day.
    """
    if player.pk is None:
        return {}
    games = player.games.filter(puzzle__date__gte=today - HABIT_WINDOW)
    days = Count("pk", filter=Q(puzzle__date__lt=today))
    return dict(games.values_list("puzzle__edition").annotate(days=days))


def _games(player: Player, today: date) -> dict[int | None, Game]:
    if player.pk is None:
        return {}
    games = player.games.filter(puzzle__date=today).select_related("puzzle__edition")
    return {game.puzzle.edition_id: game for game in games}


def _is_own(edition: Edition) -> bool:
    language = edition.word_list.language
    return language != EVERY_LANGUAGE and languages()[language].tag == interface_language()


def _is_foreign(edition: Edition) -> bool:
    return edition.word_list.language != EVERY_LANGUAGE and not _is_own(edition)
