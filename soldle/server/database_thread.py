"""The thread on which a worker's event streams read the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import OperationalError, connections

from games.web.streams import P, T
from soldle.server.watchdog import Watchdog


class DatabaseThread:
    """Runs the streams' queries, so that streams and requests never queue behind each other."""

    def __init__(self, watchdog: Watchdog) -> None:
        self._watchdog = watchdog
        self._thread = ThreadPoolExecutor(1, "streams")

    async def run(self, read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def watched() -> T:
            if self._watchdog.is_database_frozen:
                raise OperationalError("The database is not answering.")
            try:
                with self._watchdog.watching():
                    return read(*args, **kwargs)
            except Exception:
                connections.close_all()  # the next query then makes a new connection
                raise

        return await asyncio.get_running_loop().run_in_executor(self._thread, watched)

    def disconnect(self) -> None:
        self._thread.submit(connections.close_all)
