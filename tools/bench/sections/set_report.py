"""The report of a full word set, in which every pupil has played every word."""

import gzip
import random
import re
import statistics
import string
import time
import urllib.request
from collections.abc import Iterator
from http import HTTPStatus

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, User
from games.models import Game, Word
from games.rules.marks import mark
from games.rules.referee import Outcome
from games.rules.state import Entry, Turn
from games.sets import editing, pupils
from games.sets.models import Hint, WordSet
from tools.bench.bench import Bench
from tools.bench.database import connected
from tools.bench.processes import BenchError
from tools.bench.report import Row

TARGET_MS = 300
TRIES = [1, 1, 2, 2, 2, 3, 3, 4, 5, 6]
"""How long games last. Those of six tries are missed, and get a second go."""
HINT_CHANCE = 0.1


def measure(bench: Bench) -> Iterator[Row]:
    size = bench.size(200, quick=30)
    with bench.site() as site:
        with connected(site.database_url):
            user = User.objects.create_user("teacher")
            owner = Player.objects.create(user=user)
            small, full = _played_set(owner, 28, 10), _played_set(owner, size, size)
            with connection.cursor() as cursor:
                cursor.execute("VACUUM ANALYZE")
            client = Client(SERVER_NAME="127.0.0.1")
            client.force_login(user)
            few, many = (_queries(client, each) for each in [small, full])
        origin, cookie = f"http://127.0.0.1:{site.port}", f"sessionid={client.session.session_key}"
        url = origin + full.get_absolute_url()
        whole, page = _median(url, cookie, 11)
        if page.count(b"<td>") != size * size:
            raise BenchError("The report does not show every pupil's result on every word.")
        cpu = site.cost(lambda _: _median(url, cookie, 1), range(5)) * 1000
        with_all, _ = _median(f"{url}?all", cookie, 1)
        version = re.findall(rb"version=(\w+)", page)[0].decode()
        unchanged, _ = _median(f"{url}live/?version={version}", cookie, 11)
        usual, _ = _median(origin + small.get_absolute_url(), cookie, 11)
    work = f"A set's report: {size} pupils, {size} words"
    yield Row(work, f"{whole:.0f} ms", f"< {TARGET_MS}", whole < TARGET_MS, "median of 11, in gzip")
    yield Row("  Its CPU", f"{cpu:.0f} ms")
    yield Row("  Its queries", str(many), f"= {few}", many == few, "as for 28 pupils, 10 words")
    yield Row("  With every word's near misses, not the hardest 10's", f"{with_all:.0f} ms")
    yield Row("  Asked for again, unchanged", f"{unchanged:.0f} ms")
    yield Row("A set's report: 28 pupils, 10 words", f"{usual:.0f} ms")


def _played_set(owner: Player, pupil_count: int, word_count: int) -> WordSet:
    chance = random.Random(0)
    answers = Word.objects.filter(word_list__slug="en", length=7).order_by("key")
    entries = [Entry(key, key) for key in answers.values_list("key", flat=True)[:word_count]]
    word_set = editing.create(owner=owner, name="Bench", language="en", words=entries)
    words, games, hints = list(word_set.current_words()), [], []
    for number in range(pupil_count):
        pupil = pupils.join(word_set, f"No. {number}")
        for word in words:
            for puzzle_id in [word.puzzle_id, word.second_puzzle_id]:
                games.append(game := _game(word.entry.key, chance))
                game.player_id, game.puzzle_id = pupil.player_id, puzzle_id
                if game.outcome == Outcome.WON:
                    break
            if chance.random() < HINT_CHANCE:
                hints.append(Hint(pupil=pupil, puzzle_id=word.puzzle_id, position=0))
    Game.objects.bulk_create(games, batch_size=2000)
    Hint.objects.bulk_create(hints)
    return word_set


def _game(answer: str, chance: random.Random) -> Game:
    tries = chance.choice(TRIES)
    guesses = [_misspelt(answer, chance) for _ in range(tries)]
    if tries < max(TRIES):
        guesses[-1] = answer
    return Game(
        turns=[Turn(guess, (mark(answer, guess),), guess).stored() for guess in guesses],
        turn_count=tries,
        outcome=Outcome.WON if guesses[-1] == answer else Outcome.LOST,
    )


def _misspelt(answer: str, chance: random.Random) -> str:
    """With one wrong letter: nearly 200 different mistakes for each word."""
    place = chance.randrange(len(answer))
    letter = chance.choice(string.ascii_lowercase.replace(answer[place], ""))
    return answer[:place] + letter + answer[place + 1 :]


def _queries(client: Client, word_set: WordSet) -> int:
    """The fewest of three, since a page now and then reads the site's settings again."""
    counts = []
    for _ in range(3):
        with CaptureQueriesContext(connection) as queries:
            if client.get(word_set.get_absolute_url()).status_code != HTTPStatus.OK:
                raise BenchError("The owner cannot see the report.")
        counts.append(len(queries))
    return min(counts)


def _median(url: str, cookie: str, times: int) -> tuple[float, bytes]:
    """In milliseconds, with the last reply."""
    headers = {"Cookie": cookie, "Accept-Encoding": "gzip"}
    if "/live/" in url:
        headers["HX-Request"] = "true"
    elapsed, body = [], b""
    for _ in range(times):
        started = time.perf_counter()
        with urllib.request.urlopen(
            urllib.request.Request(url, None, headers), timeout=60
        ) as reply:
            body = reply.read()
        elapsed.append((time.perf_counter() - started) * 1000)
    return statistics.median(elapsed), gzip.decompress(body)
