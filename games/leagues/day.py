"""A league's games of one date, as one member may see them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, Max

from games.leagues.models import Member, Reaction
from games.leagues.reactions import EMOJI
from games.models import Game, Puzzle
from games.play import display
from games.rules import calendar
from games.rules.referee import Outcome

GAMES_A_PAGE = 24


class ReactionCount(NamedTuple):
    """How many members gave one kind of reaction to a game, and whether the viewer did."""

    kind: str
    label: str
    emoji: str
    total: int
    is_viewers: bool


class Card(NamedTuple):
    """One member's finished game, with its reactions."""

    member_id: int
    thumbnail: display.Thumbnail
    is_own: bool
    is_late: bool
    reactions: list[ReactionCount]


@dataclass(frozen=True)
class Day:
    cards: list[Card]
    page: "Page[Member]"
    waiting: list[str]
    has_finished: bool
    """Whether the viewer has finished this puzzle. Until then, cards show only colours."""
    puzzle_url: str

    @property
    def size(self) -> int:
        return self.page.paginator.count + len(self.waiting)


def seen_by(viewer: Member, members: Sequence[Member], day: date, page_number: str | None) -> Day:
    """Return one page of the finished games, best first. The viewer's own is on every page."""
    puzzle = viewer.league.edition.puzzles.filter(date=day).first()
    sort_keys = _sort_keys(viewer, puzzle) if puzzle else {}
    present = [each for each in members if calendar.earliest_open(each.joined_at) <= day]
    finished = [each for each in present if each.player_id in sort_keys]
    finished.sort(key=lambda member: sort_keys[member.player_id])
    page = Paginator(finished, GAMES_A_PAGE).get_page(page_number)
    shown = list(page)
    if viewer in finished and viewer not in shown:
        shown.append(viewer)
    has_finished = viewer.player_id in sort_keys
    return Day(
        cards=_cards(viewer, shown, puzzle, day, with_words=has_finished) if puzzle else [],
        page=page,
        waiting=[each.nickname for each in present if each.player_id not in sort_keys],
        has_finished=has_finished,
        puzzle_url=puzzle.get_absolute_url() if puzzle else "",
    )


def reactions_version(viewer: Member, day: date) -> object:
    """Return a value that changes whenever the date's reactions do."""
    given = Reaction.objects.filter(receiver__league=viewer.league_id, date=day)
    return given.aggregate(Count("pk"), Max("pk"))


def _sort_keys(viewer: Member, puzzle: Puzzle) -> dict[int, tuple[bool, bool, int]]:
    """Return a sort key for each finished player: on time first, then won, then fewest turns."""
    games = puzzle.games.filter(player__in=viewer.league.members.values("player"))
    rows = games.values_list("player", "on_time", "outcome", "turn_count")
    return {
        player: (not on_time, outcome != Outcome.WON, turns)
        for player, on_time, outcome, turns in rows
        if outcome != Outcome.PLAYING
    }


def _cards(
    viewer: Member, members: list[Member], puzzle: Puzzle, day: date, *, with_words: bool
) -> list[Card]:
    stored = Game.objects.filter(puzzle=puzzle, player__in=[each.player_id for each in members])
    games = {game.player_id: game for game in stored.only("player", "turns", "outcome", "on_time")}
    given = Reaction.objects.filter(receiver__in=members, date=day)
    rows = list(given.values_list("receiver", "kind", "sender"))
    totals = Counter((receiver, kind) for receiver, kind, _ in rows)
    viewers = {receiver: kind for receiver, kind, sender in rows if sender == viewer.pk}
    kinds = [(kind.value, str(kind.label), emoji) for kind, emoji in EMOJI.items()]
    return [
        Card(
            member_id=member.pk,
            thumbnail=display.thumbnail(member.nickname, puzzle, game, with_words=with_words),
            is_own=member == viewer,
            is_late=not game.on_time,
            reactions=[
                ReactionCount(
                    kind, label, emoji, totals[member.pk, kind], viewers.get(member.pk) == kind
                )
                for kind, label, emoji in kinds
            ],
        )
        for member in members
        if (game := games.get(member.player_id))  # unless they have just deleted their data
    ]
