"""A room and its people, driven through the operations."""

import json
import time
from datetime import timedelta

from accounts.models import Player
from accounts.players import PLAYER_KEY, RENEWED_KEY
from accounts.sessions import SessionStore
from games.models import Room
from games.rooms import live, matches, seating
from games.rooms.state import Racer
from tests.visitor import Visitor


class Party:
    """The first of `names` is the host. `clock` is the fixture that moves the time."""

    def __init__(self, source, clock, names=("Ann", "Ben"), **options):
        self.clock = clock
        self.host = seating.open_room(Player.objects.create(), names[0], source, **options)
        self.seats = {names[0]: self.host}
        for name in names[1:]:
            self.join(name)

    @property
    def room(self):
        return Room.objects.get(pk=self.host.room_id)

    @property
    def round(self):
        return matches.stage_of(self.room).round

    @property
    def word(self):
        return self.round.puzzle.deal.answers[0].key

    @property
    def state(self):
        return json.loads(live.snapshot(self.host.room_id).data)

    @property
    def racers(self):
        return {row[1]: Racer(*row) for row in self.state["players"]}

    def join(self, name, player=None):
        self.seats[name] = seating.join(self.room, player or Player.objects.create(), name)
        return self.seats[name]

    def cookie(self, name):
        """That of a new session of this player's."""
        session = SessionStore()
        session.update({PLAYER_KEY: self.seats[name].player_id, RENEWED_KEY: time.time()})
        session.create()
        return f"sessionid={session.session_key}"

    def browser(self, name):
        browser = Visitor()
        browser.cookies.load(self.cookie(name))
        return browser

    def start(self):
        """Start a match, and wait for the countdown."""
        matches.start(self.host)
        return self.wait()

    def wait(self, extra=0):
        """Until the clock ends this stage."""
        self.move_to(live.snapshot(self.host.room_id).changes_at + timedelta(seconds=extra))
        return self

    def move_to(self, moment):
        self.clock(moment.replace(tzinfo=None).isoformat())

    def play(self, name, *words):
        for word in words:
            matches.guess(self.seats[name], self.round, word)
