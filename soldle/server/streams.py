"""Holds an event stream open on the event loop, once Django's view has agreed to it.

A stream has no thread and no database connection. When one ends, the browser asks Django again.
"""

import asyncio
import random
import signal
import threading
from collections import Counter
from types import FrameType

from a2wsgi.asgi_typing import Receive, Send
from django.conf import settings

from games.web.streams import Source, Subscription, retry
from soldle.server import capacity
from soldle.server.database_thread import DatabaseThread
from soldle.server.watchdog import Watchdog

HEARTBEAT_SECONDS = 15
LIFE_SECONDS = (30, 120)
"""A stream lasts a random time in this range, so that a class does not reconnect all at once."""
RENEW_MS = 50
FAREWELL_SECONDS = 1
# These describe the view's one event, and not the stream that is sent in its place.
DROPPED_HEADERS = {b"content-length", b"content-encoding"}

Headers = list[tuple[bytes, bytes]]


class Streams:
    def __init__(self, watchdog: Watchdog) -> None:
        self._database = DatabaseThread(watchdog)
        self._open: set[Subscription] = set()
        self._most = capacity.streams()
        self._by_player: Counter[int | None] = Counter()
        self._by_address: Counter[str] = Counter()
        self._is_stopping = False
        self._hears_signals = False

    def has_room_for(self, source: Source) -> bool:
        """Whether the limits allow another stream. If not, the browser polls."""
        limits = [
            (self._by_address.total(), self._most),
            (self._by_address[source.address], settings.SOLDLE_STREAMS_PER_ADDRESS),
        ]
        if source.player_id:
            limits.append((self._by_player[source.player_id], settings.SOLDLE_STREAMS_PER_PLAYER))
        return not self._is_stopping and all(count < most for count, most in limits if most)

    async def serve(self, source: Source, headers: Headers, receive: Receive, send: Send) -> None:
        self._stop_with_the_worker()
        self._by_player[source.player_id] += 1
        self._by_address[source.address] += 1
        try:
            with source.subscribe(self._database) as subscription:
                self._open.add(subscription)
                try:
                    await _stream(subscription, headers, receive, send)
                finally:
                    self._open.remove(subscription)
        finally:
            # Unlike `-= 1` on a key, this forgets whoever has no stream left.
            self._by_player -= Counter([source.player_id])
            self._by_address -= Counter([source.address])

    def stop(self) -> None:
        self._is_stopping = True
        for subscription in self._open:
            subscription.end()

    def _stop_with_the_worker(self) -> None:
        """End the streams on a stop signal, since Granian would wait for them to finish."""
        if self._hears_signals or threading.current_thread() is not threading.main_thread():
            return
        self._hears_signals = True
        loop = asyncio.get_running_loop()
        theirs = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

        def on_signal(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.stop)
            if callable(handler := theirs[signal.Signals(number)]):
                handler(number, frame)

        for number in theirs:
            signal.signal(number, on_signal)


async def _stream(
    subscription: Subscription, headers: Headers, receive: Receive, send: Send
) -> None:
    """Send events until the subscription ends, the client leaves, or it is time to renew."""
    headers = [field for field in headers if field[0] not in DROPPED_HEADERS]
    headers.append((b"x-accel-buffering", b"no"))
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    seconds = random.uniform(*LIFE_SECONDS)
    writing = asyncio.create_task(_write(subscription, send, seconds))
    leaving = asyncio.create_task(_disconnection(receive))
    try:
        # The timeout is for a client that has stopped reading, whom `send` waits for.
        done, _ = await asyncio.wait(
            [writing, leaving],
            timeout=seconds + FAREWELL_SECONDS,
            return_when=asyncio.FIRST_COMPLETED,
        )
        for task in done:
            task.result()
    finally:
        writing.cancel()
        leaving.cancel()


async def _write(subscription: Subscription, send: Send, seconds: float) -> None:
    now = asyncio.get_running_loop().time
    renew_at = now() + seconds
    sent = subscription.event
    await _send(send, retry() + sent)
    while True:
        if subscription.event is not sent:
            sent = subscription.event
            await _send(send, sent)
        elif subscription.has_ended:
            return await _send(send, b"", is_last=True)
        elif now() >= renew_at:
            return await _send(send, retry(RENEW_MS), is_last=True)
        else:
            subscription.changed.clear()
            try:
                async with asyncio.timeout_at(min(now() + HEARTBEAT_SECONDS, renew_at)):
                    await subscription.changed.wait()
            except TimeoutError:
                await _send(send, subscription.heartbeat())


async def _send(send: Send, body: bytes, *, is_last: bool = False) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": not is_last})


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
