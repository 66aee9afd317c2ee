"""A room whose match has begun, with a browser and an event stream for each of its players."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.urls import reverse

from accounts.models import Player
from accounts.players import PLAYER_KEY, RENEWED_KEY
from games.models import Edition
from games.models.puzzles import CLASSIC
from games.rooms import matches, seating
from games.rooms.models import Seat
from tools.bench.browser import Browser
from tools.bench.day import Day
from tools.bench.load import together
from tools.bench.screens import Screen
from tools.bench.site import Site

TURNS = 4
ROUND_SECONDS = 600
IDLE_SECONDS = 20
"""A run that falls behind takes a new connection, before the server closes the idle one."""


@dataclass
class Racer:
    seat: Seat
    browser: Browser
    screen: Screen
    guessed_at: list[float] = field(default_factory=list)
    idle_since: float = 0

    def guess(self) -> None:
        if time.perf_counter() - self.idle_since > IDLE_SECONDS:
            self.browser.close()
        self.browser.guess()
        self.idle_since = time.perf_counter()


@transaction.atomic
def start_room(site: Site, day: Day, size: int, *, rounds: int = 1) -> list[Racer]:
    first, *others = Player.objects.bulk_create(Player() for _ in range(size))
    edition = Edition.objects.get(slug=CLASSIC)
    host = seating.open_room(first, "Host", edition, rounds=rounds, seconds=ROUND_SECONDS)
    room = host.room
    joined = (Seat(room=room, player=player, nickname=f"Player {player.pk}") for player in others)
    seats = [host, *Seat.objects.bulk_create(joined)]
    matches.start(host)
    answer = room.rounds.get(number=1).puzzle.deal.answers[0].key
    misses = [word for word in day.misses if word != answer]
    events = reverse("room_updates", args=[room.code])

    racers = []
    for seat in seats:
        session = _session(seat.player_id)
        browser = Browser(site.port, [*day.chance.sample(misses, TURNS - 1), answer], session)
        racers.append(Racer(seat, browser, Screen(site.port, events, session)))
    return racers


def _session(player_id: int) -> str:
    store = SessionStore()
    store.update({PLAYER_KEY: player_id, RENEWED_KEY: int(time.time())})
    store.create()
    return str(store.session_key)


def open_boards(racers: Sequence[Racer]) -> None:
    pages = {racer.browser: racer.seat.room.get_absolute_url() for racer in racers}

    def open_board(browser: Browser) -> None:
        browser.open(pages[browser])
        browser.close()  # or the server would, before its first guess

    together(open_board, pages, at_once=4)
