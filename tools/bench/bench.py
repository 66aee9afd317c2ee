"""What a section is given: fresh sites, and the size of the run."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from pathlib import Path

from django.db import connection

from accounts.models import Player
from games.models import Word
from tools.bench import stores
from tools.bench.database import connected
from tools.bench.floor import FLOOR_PLAYER
from tools.bench.processes import ROOT, BenchError, listens, run, running
from tools.bench.site import Site
from tools.ports import free_port

SOLDLE = [sys.executable, "-m", "soldle"]


class Bench:
    def __init__(self, folder: Path, *, quick: bool, players: int) -> None:
        self.folder = folder
        self.quick = quick
        self.players = players
        """How many race in the section `rooms`."""
        self._numbers = count()
        folder.chmod(0o711)  # PostgreSQL may run as another user

    def size(self, full: int, *, quick: int) -> int:
        return quick if self.quick else full

    @contextlib.contextmanager
    def site(self, *, workers: int | None = 1, sqlite: bool = False) -> Iterator[Site]:
        """`soldle serve`, with no day dealt. With `workers=None` it starts as many as it likes.

        Each site has its own PostgreSQL and Redis, so that two share neither buffers nor CPU.
        """
        folder = self.folder / f"site-{next(self._numbers)}"
        with contextlib.ExitStack() as stack:
            stack.callback(shutil.rmtree, folder, ignore_errors=True)
            if sqlite:
                shutil.copytree(self._prepared_sqlite, folder)
                url, pids = _sqlite_url(folder), []
            else:
                stores.copy_cluster(self._prepared_postgres, folder)
                postgres = stack.enter_context(stores.postgres(folder))
                url, pids = postgres.url, [postgres.pid]
            redis = stack.enter_context(stores.redis(folder))
            port, log = free_port(), folder / "soldle.log"
            server = running(
                [*SOLDLE, "serve", "--port", port, *(["--workers", workers] if workers else [])],
                log=log,
                is_ready=lambda: listens(port),
                env=os.environ | {"DATABASE_URL": url, "REDIS_URL": redis.url},
                cwd=ROOT,
            )
            try:
                yield Site(port, url, stack.enter_context(server), (*pids, redis.pid))
            except BenchError as error:
                raise BenchError(f"{error}\nThe server said:\n{log.read_text()[-3000:]}") from None
            # A site that has given up on Redis counts for itself, which is cheaper.
            if "without Redis" in log.read_text():
                raise BenchError("The server lost Redis for a while. Is the machine overloaded?")

    @cached_property
    def _prepared_postgres(self) -> Path:
        folder = self.folder / "postgres"
        stores.create_cluster(folder)
        with stores.postgres(folder) as postgres:
            _prepare(postgres.url)
            with connected(postgres.url), connection.cursor() as cursor:
                # Or autovacuum would do it in the middle of every site's rounds.
                cursor.execute(f"VACUUM ANALYZE {Word._meta.db_table}")
        return folder

    @cached_property
    def _prepared_sqlite(self) -> Path:
        folder = self.folder / "sqlite"
        folder.mkdir()
        _prepare(_sqlite_url(folder))
        return folder


def _sqlite_url(folder: Path) -> str:
    return f"sqlite:///{folder / 'soldle.sqlite3'}"


def _prepare(url: str) -> None:
    run([*SOLDLE, "prepare"], env=os.environ | {"DATABASE_URL": url}, cwd=ROOT)
    with connected(url):
        Player.objects.create(pk=FLOOR_PLAYER)
