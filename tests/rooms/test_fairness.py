"""A guess is timed by its arrival, and a result stands."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlencode

import pytest
import time_machine
from django.core.handlers.wsgi import WSGIHandler

from games.models import Game
from games.rooms import matches, seating
from games.rooms.refusals import NotInPlay
from soldle.server.bridge import Bridge
from soldle.server.watchdog import Watchdog
from tests.rooms.party import Party

SECOND = timedelta(seconds=1)


def stopped_at(moment):
    return time_machine.travel(moment, tick=False)


def win(party, name, round_, arrived_at):
    word = round_.puzzle.deal.answers[0].key
    matches.guess(party.seats[name], round_, word, arrived_at=arrived_at)


@pytest.mark.django_db(transaction=True)
def test_guesses_that_queue_past_the_deadline_count_and_lose_no_speed(classic, clock, monkeypatch):
    monkeypatch.setattr(Watchdog, "_watch", lambda self: None)
    party = Party(classic, clock, ["Ann", "Ben", "Cy", "Di", "Late"], rounds=1).start()
    round_, site, is_free = party.round, WSGIHandler(), threading.Event()
    token, body = "t" * 32, urlencode({"guess": party.word, "turn": 0}).encode()

    def busy_site(environ, start_response):
        is_free.wait(30)
        return site(environ, start_response)

    bridge = Bridge(busy_site)

    async def send_guess(cookie):
        """Returns once the whole request has been read, with a task that gives its status."""
        is_read, sent = asyncio.Event(), []
        headers = {
            "host": "testserver",
            "cookie": f"{cookie}; csrftoken={token}",
            "x-csrftoken": token,
            "hx-request": "true",
            "content-type": "application/x-www-form-urlencoded",
        }
        scope = {
            "type": "http",
            "http_version": "1.1",
            "method": "POST",
            "path": path,
            "query_string": f"round={round_.pk}".encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
            "client": ("192.0.2.1", 1234),
        }

        async def receive():
            is_read.set()
            return {"type": "http.request", "body": body}

        async def send(message):
            sent.append(message)

        async def status():
            await bridge(scope, receive, send)
            return sent[0]["status"]

        task = asyncio.create_task(status())
        await is_read.wait()
        await asyncio.sleep(0.01)
        return task

    async def play():
        party.move_to(round_.starts_at + 90 * SECOND)
        tasks = [await send_guess(cookie) for cookie in cookies[:-1]]
        party.move_to(round_.ends_at)
        tasks.append(await send_guess(cookies[-1]))
        is_free.set()
        return await asyncio.gather(*tasks)

    path, cookies = party.room.get_absolute_url(), [party.cookie(name) for name in party.seats]
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        assert thread.submit(asyncio.run, play()).result() == [200, 200, 200, 200, 422]
    *in_time, late = [racer.points for racer in party.racers.values()]
    assert all(640 < points <= 650 for points in in_time)
    assert late == 0


def test_the_table_waits_while_queued_guesses_keep_coming(party):
    party.join("Cy")
    round_ = party.start().round
    for name, late in [("Ann", 0.8), ("Ben", 1.6)]:
        with stopped_at(round_.ends_at + late * SECOND):
            matches.move_on(party.host, party.state["stage"])
            win(party, name, round_, round_.ends_at - SECOND)
    for late, phase in [(2.5, "playing"), (2.6, "break")]:
        with stopped_at(round_.ends_at + late * SECOND):
            assert party.state["phase"] == phase


def test_the_table_waits_no_longer_once_everyone_is_in(party):
    round_ = party.start().round
    party.play("Ann", party.word)
    ends_at = round_.ends_at
    with stopped_at(ends_at + SECOND / 2):
        win(party, "Ben", round_, ends_at - SECOND)
        assert (party.state["phase"], party.round.ends_at) == ("break", ends_at)


def test_a_guess_that_outwaits_the_overtime_still_counts_but_not_in_a_rematch(classic, clock):
    party = Party(classic, clock, rounds=1).start()
    round_ = party.round
    win(party.wait(extra=5), "Ann", round_, round_.starts_at)
    assert (party.state["phase"], party.racers["Ann"].points) == ("podium", 699)
    matches.start(party.host)
    with pytest.raises(NotInPlay):
        win(party, "Ben", round_, round_.starts_at)
    assert (party.racers["Ben"].points, Game.objects.count()) == (0, 1)


def test_a_round_that_the_host_ends_takes_what_arrived_before_their_tap(party):
    round_ = party.start().round
    party.move_to(round_.starts_at + 60 * SECOND)
    matches.move_on(party.host, party.state["stage"], round_.starts_at + 50 * SECOND)
    with pytest.raises(NotInPlay):
        win(party, "Ann", round_, round_.starts_at + 51 * SECOND)
    win(party, "Ben", round_, round_.starts_at + 49 * SECOND)
    assert [racer.name for racer in party.racers.values() if racer.points] == ["Ben"]


def test_no_coming_or_going_changes_a_result_until_the_rematch(classic, clock):
    party = Party(classic, clock, ["Ann", "Ben", "Cy", "Di", "Eve"], rounds=1)
    seats = party.seats.copy()
    seating.set_playing(seats["Eve"], is_playing=False)
    party.start().play("Ben", party.word)
    party.wait()

    def result():
        return [(each.name, each.rank, each.points) for each in party.racers.values() if each.rank]

    before = result()
    assert [name for name, *_ in before] == ["Ben", "Ann", "Cy", "Di"]
    for change in [
        lambda: seating.leave(seats["Ben"]),
        lambda: party.join("Ben"),
        lambda: party.join("Benjamin", seats["Ben"].player),
        lambda: seating.set_playing(seats["Cy"], is_playing=False),
        lambda: seating.set_playing(seats["Eve"], is_playing=True),
        lambda: seating.remove(party.host, seats["Di"].pk),
        lambda: seating.leave(party.host),
    ]:
        change()
        assert result() == before
    matches.start(seats["Cy"])
    assert {name for name, *_ in result()} == {"Ben", "Ben 2", "Eve"}
