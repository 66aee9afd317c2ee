"""What a round gives away once it is over. Each function checks the clock for itself."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import lettering
from games.models import Game
from games.models.site import current_site
from games.play import display
from games.rooms.models import Round, Seat
from games.rooms.state import Racer, State
from games.rules.referee import Outcome
from games.words.definitions import definitions_of

GUESSES_SHOWN = 10
LETTERS_AT_FULL_SIZE = 8
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Word(NamedTuple):
    text: str
    meaning: str
    language: str
    direction: str
    is_as_written: bool
    """Whether it keeps a teacher's capitals and small letters."""
    is_long: bool


def word_of(round_: Round) -> Word | None:
    """The word with its meaning. For a set's word, the teacher's clue comes before a dictionary."""
    if not round_.is_over:
        return None
    puzzle = round_.puzzle
    [answer] = puzzle.deal.answers
    language, is_from_set = puzzle.language_rules, round_.room.word_set_id is not None
    meaning = definitions_of(puzzle.word_list_id, [answer.key]).get(answer.key, answer.clue)
    if is_from_set and (answer.clue or puzzle.has_phrase):  # "we're" does not mean "were"
        meaning = answer.clue
    is_long = max(map(len, answer.text.split())) > LETTERS_AT_FULL_SIZE
    text = answer.text if is_from_set else lettering.word(answer.text, language.alphabet)
    return Word(text, meaning, language.tag, language.direction, is_from_set, is_long)


def best_games(round_: Round, racers: list[Racer]) -> list[display.Thumbnail]:
    """The round's best games, with their words. None is rude, since a room refuses those."""
    if not round_.is_over:
        return []
    puzzle = round_.puzzle
    best = sorted(racers, key=lambda racer: racer.gained, reverse=True)[:GUESSES_SHOWN]
    seats = Seat.objects.filter(pk__in=[racer.id for racer in best])
    players = dict(seats.values_list("pk", "player"))
    games = {game.player_id: game for game in puzzle.games.filter(player__in=players.values())}
    return [
        display.thumbnail(racer.name, puzzle, game, with_words=True)
        for racer in best
        if (game := games.get(players.get(racer.id, 0)))
    ]


def share_text(seat: Seat, state: State, address: str) -> str:
    """A player's rank, and their tries in each round. It names nobody, and no word."""
    players = [racer for racer in state.racers if racer.rank]
    own = next((racer for racer in players if racer.id == seat.pk), None)
    if own is None:
        return ""
    medal = MEDALS.get(own.rank, "") if own.points else ""
    rank = _("Place %(place)d of %(players)d") % {"place": own.rank, "players": len(players)}
    points = ngettext("%(count)d point", "%(count)d points", own.points) % {"count": own.points}
    puzzles = [each.puzzle for each in state.rounds]
    won = Game.objects.filter(player=seat.player_id, puzzle__in=puzzles, outcome=Outcome.WON)
    turns = dict(won.values_list("puzzle", "turn_count"))
    lines = [
        f"🟩 {turns[puzzle.pk]}/{puzzle.tries}" if puzzle.pk in turns else f"⬜ X/{puzzle.tries}"
        for puzzle in puzzles
    ]
    title = _("%(name)s live") % {"name": current_site().name}
    return "\n".join([title, f"{medal} {rank} · {points}".strip(), *lines, address]).strip()
