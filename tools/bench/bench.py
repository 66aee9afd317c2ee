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

from games.models import Word
from tools.bench import stores
from tools.bench.database import connected
from tools.bench.floor import FLOOR_PLAYER
from tools.bench.processes import ROOT, BenchError, listens, run, running
from tools.bench.site import Site
from tools.ports import free_port

ADD_FLOOR_PLAYER = f"Player.objects.create(pk={FLOOR_PLAYER})"


class Bench:
    def __init__(
        self,
        folder: Path,
        *,
        quick: bool,
        players: int,
        against: Path | None = None,
        checkout: Path = ROOT,
    ) -> None:
        self.folder = folder
        self.quick = quick
        self.players = players
        """How many race in the section `rooms`."""
        self._against, self._checkout = against, checkout
        python = sys.executable if checkout == ROOT else checkout / ".venv/bin/python"
        self._soldle = [python, "-m", "soldle"]
        self._numbers = count()
        folder.chmod(0o711)  # PostgreSQL may run as another user

    def size(self, full: int, *, quick: int) -> int:
        return quick if self.quick else full

    def other_release(self) -> "Bench | None":
        """A bench whose sites run the checkout that `--against` names."""
        if self._against is None:
            return None
        folder = self.folder / "other"
        folder.mkdir()
        return Bench(folder, quick=self.quick, players=self.players, checkout=self._against)

    def command(self, database_url: str, *words: object) -> None:
        run([*self._soldle, *words], env=self._environment(database_url), cwd=self._checkout)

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
            options = ["--port", port, *(["--workers", workers] if workers else [])]
            server = running(
                [*self._soldle, "serve", *options],
                log=log,
                is_ready=lambda: listens(port),
                env=self._environment(url) | {"REDIS_URL": redis.url},
                cwd=self._checkout,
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
            self._prepare(postgres.url)
            with connected(postgres.url), connection.cursor() as cursor:
                # Or autovacuum would do it in the middle of every site's rounds.
                cursor.execute(f"VACUUM ANALYZE {Word._meta.db_table}")
        return folder

    @cached_property
    def _prepared_sqlite(self) -> Path:
        folder = self.folder / "sqlite"
        folder.mkdir()
        self._prepare(_sqlite_url(folder))
        return folder

    def _prepare(self, database_url: str) -> None:
        self.command(database_url, "prepare")
        self.command(database_url, "shell", "--command", ADD_FLOOR_PLAYER)

    def _environment(self, database_url: str) -> dict[str, str]:
        data = str(self.folder / "data")
        return os.environ | {"DATABASE_URL": database_url, "SOLDLE_DATA_DIR": data}


def _sqlite_url(folder: Path) -> str:
    return f"sqlite:///{folder / 'soldle.sqlite3'}"
