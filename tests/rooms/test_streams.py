"""Event streams in the ASGI front, without a server. tests/production has them behind Granian."""

import asyncio
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.sessions.models import Session
from django.core.handlers.wsgi import WSGIHandler
from django.db import OperationalError

from games.models import Seat
from games.rooms import feeds, live, matches, presence, seating
from games.rooms.state import Racer
from soldle.server import capacity, streams
from soldle.server.bridge import Bridge
from soldle.server.watchdog import Watchdog
from tests.rooms.party import Party

pytestmark = pytest.mark.django_db(transaction=True)

PATIENCE_SECONDS = 20


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "Gave up waiting"
        time.sleep(0.005)


class Client:
    """One request for a room's events. Its `send` blocks while `is_reading` is false."""

    def __init__(self, bridge, loop, scope):
        self.headers, self.chunks = {}, []
        self.is_reading, self.has_left = True, False
        self.request = asyncio.run_coroutine_threadsafe(
            bridge(scope, self.receive, self.send), loop
        )
        until(lambda: self.chunks)

    async def receive(self):
        while not self.has_left:
            await asyncio.sleep(0.01)
        return {"type": "http.disconnect"}

    async def send(self, message):
        while not self.is_reading:
            await asyncio.sleep(0.01)
        if message["type"] == "http.response.start":
            self.status, self.headers = message["status"], dict(message["headers"])
        else:
            self.chunks.append(message["body"])

    @property
    def is_stream(self):
        return b"content-length" not in self.headers

    @property
    def states(self):
        lines = b"".join(self.chunks).decode().split("\n")
        return [json.loads(line[len("data: ") :]) for line in lines if line.startswith("data: ")]

    @property
    def names(self):
        return [Racer(*row).name for row in self.states[-1]["players"]]

    def ends(self):
        self.request.result(PATIENCE_SECONDS)

    def leave(self):
        self.has_left = True
        self.ends()


@pytest.fixture
def watch(party, monkeypatch):
    """Opens the events of `party`'s room, as one of its players or else as its big screen."""
    monkeypatch.setattr(Watchdog, "_watch", lambda self: None)
    monkeypatch.setattr(feeds, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(feeds, "REST_SECONDS", 0.01)
    monkeypatch.setattr(capacity, "streams", lambda: 5)
    bridge, loop, clients = Bridge(WSGIHandler()), asyncio.new_event_loop(), []
    room = party.room

    def watch(
        name=None, *, address="192.0.2.1", method="GET", screen=room.screen_code, route="events"
    ):
        headers = [(b"host", b"testserver"), (b"accept-encoding", b"gzip")]
        if name:
            headers.append((b"cookie", party.cookie(name).encode()))
        scope = {
            "type": "http",
            "http_version": "1.1",
            "method": method,
            "path": f"/rooms/{room.code}/{route}/",
            "query_string": b"" if name else f"screen={screen}".encode(),
            "headers": headers,
            "client": (address, 1234),
        }
        clients.append(Client(bridge, loop, scope))
        return clients[-1]

    with ThreadPoolExecutor(1) as thread:
        thread.submit(loop.run_forever)
        try:
            yield watch
            for client in clients:
                client.leave()
            until(lambda: not asyncio.all_tasks(loop))  # with no stream, nothing goes on asking
        finally:
            loop.call_soon_threadsafe(loop.stop)
    loop.close()


def test_a_change_is_read_once_and_reaches_every_stream(party, watch, monkeypatch):
    reads, snapshots = [], live.snapshots
    monkeypatch.setattr(live, "snapshots", lambda rooms: reads.append(rooms) or snapshots(rooms))
    clients = [watch("Ann"), watch("Ben"), watch()]
    party.join("Cat")
    until(lambda: all(client.names == ["Ann", "Ben", "Cat"] for client in clients))
    assert len(reads) == 1


def test_a_phone_is_sent_only_the_changes_that_it_shows(party, watch):
    names = [party.join(f"Player {number}").nickname for number in range(6)]
    party.start()
    for name in ["Ann", "Ben", *names[:4]]:
        party.play(name, party.word)
    phone, program = watch("Ann", route="updates"), watch("Ann")
    party.play(names[4], "slows")
    until(lambda: program.states[-1]["version"] == party.room.version)
    party.wait()
    until(lambda: b"id: break" in phone.chunks[-1])
    assert b"".join(phone.chunks).count(b"id: playing") == 1


def test_rooms_that_are_read_together_stay_apart(party, classic, clock, django_assert_num_queries):
    other = Party(classic, clock, names=["Cat"], rounds=1)
    waiting = Party(classic, clock, names=["Dan"])
    party.start()
    other.start().play("Cat", other.word)
    party.play("Ben", party.word)
    parties = {each.host.room_id: each for each in (party, other, waiting)}
    with django_assert_num_queries(4):
        snapshots = live.snapshots([*parties, 0])
    assert snapshots.keys() == parties.keys()
    for room_id, each in parties.items():
        assert json.loads(snapshots[room_id].data) | {"now": 0} == each.state | {"now": 0}


def test_the_clock_alone_starts_and_ends_a_round(party, watch):
    matches.start(party.host)
    client = watch()
    for phase in ["playing", "break"]:
        party.wait()
        until(lambda phase=phase: client.states[-1]["phase"] == phase)
    assert len({state["version"] for state in client.states}) == 1


def test_a_stream_is_neither_compressed_nor_buffered_and_keeps_talking(party, watch, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.01)
    for number in range(40):  # enough for gzip to take an interest
        party.join(f"Player {number}")
    client = watch("Ann")
    assert len(client.names) == 42
    assert b"content-encoding" not in client.headers
    assert client.headers[b"x-accel-buffering"] == b"no"
    assert client.headers[b"cache-control"] == b"no-store"
    until(lambda: b":\n\n" in client.chunks)


def test_a_slow_reader_delays_nobody_and_skips_to_the_latest_state(party, watch):
    slow, quick = watch("Ann"), watch("Ben")
    slow.is_reading = False
    for name in ["Cat", "Dan", "Eve", "Fay"]:
        party.join(name)
        until(lambda name=name: name in quick.names)
    slow.is_reading = True
    until(lambda: "Fay" in slow.names)
    assert [len(state["players"]) for state in slow.states] == [2, 3, 6]


def test_a_stream_has_a_bounded_life_even_if_nobody_reads_it(party, watch, monkeypatch):
    monkeypatch.setattr(streams, "LIFE_SECONDS", (0.2, 0.2))
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.01)
    stuck, reader = watch("Ann"), watch("Ben")
    stuck.is_reading = False
    reader.ends()
    assert reader.chunks[-1] == b"retry: 50\n"
    stuck.ends()


def test_a_removed_players_stream_says_so_and_ends(party, watch):
    ann, ben = watch("Ann"), watch("Ben")
    seating.remove(party.host, party.seats["Ben"].pk)
    ben.ends()
    assert ben.names == ["Ann"]
    assert not ann.request.done()
    assert watch("Ben").status == 403


def test_a_deleted_rooms_streams_end(party, watch):
    clients = [watch("Ann"), watch()]
    party.room.delete()
    for client in clients:
        client.ends()


def test_a_stream_keeps_its_player_present_until_they_sign_out(party, watch, monkeypatch):
    monkeypatch.setattr(presence, "TOUCH_EVERY", presence.TOUCH_EVERY / 1000)
    ann = watch("Ann")
    seat = Seat.objects.filter(pk=party.host.pk)
    until(lambda: seat.get().seen_at > party.host.seen_at)
    assert Seat.objects.get(nickname="Ben").seen_at == party.seats["Ben"].seen_at
    Session.objects.all().delete()
    ann.ends()


def test_only_what_the_view_agreed_to_becomes_a_stream(watch):
    stranger, probe = watch(screen="wrong"), watch("Ann", method="HEAD")
    stranger.ends()
    probe.ends()
    assert (stranger.status, probe.status) == (403, 200)


def test_past_a_limit_the_reply_is_one_event_until_a_stream_closes(watch, settings):
    settings.SOLDLE_STREAMS_PER_PLAYER, settings.SOLDLE_STREAMS_PER_ADDRESS = 1, 3
    first, second = watch("Ann"), watch("Ann", address="192.0.2.2")
    assert (first.is_stream, second.is_stream, second.names) == (True, False, ["Ann", "Ben"])
    first.leave()
    assert watch("Ann").is_stream
    assert [watch().is_stream for _ in range(3)] == [True, True, False]
    # The worker has room for five.
    assert [watch(address="192.0.2.3").is_stream for _ in range(3)] == [True, True, False]


def test_an_outage_is_logged_once_and_then_streams_catch_up(party, watch, monkeypatch, caplog):
    client, failures = watch("Ann"), threading.Semaphore(0)

    def fail(room_ids):
        failures.release()
        raise OperationalError

    with monkeypatch.context() as outage:
        outage.setattr(live, "versions", fail)
        assert all(failures.acquire(timeout=PATIENCE_SECONDS) for _ in range(3))
        party.join("Cat")
    until(lambda: "Cat" in client.names)
    assert caplog.text.count("Cannot keep the live rooms up to date") == 1
