"""Keeps a worker's event streams up to date with their rooms.

Workers and nodes share nothing but the database, so each worker asks it, a few times a second and
only while it has streams, for the versions of their rooms. A room that has changed is read once.
"""

import asyncio
import contextlib
import logging
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache

from django.contrib.sessions.models import Session
from django.utils import timezone

from games.rooms import live, presence
from games.rooms.drawing import OpenPage
from games.rooms.live import Snapshot
from games.web import streams
from games.web.streams import Database

POLL_SECONDS = 0.2
REST_SECONDS = 1
"""How long to wait after the database has failed."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Watcher:
    """Someone whom the view has let watch a room. A big screen has no seat, player or session."""

    room_id: int
    seat_id: int | None
    player_id: int | None
    session_key: str | None
    address: str
    first: Snapshot
    page: OpenPage | None
    """The page that their events update. With none, the events are JSON."""

    def subscription(self) -> "Subscription":
        return PageSubscription(self, self.page) if self.page else Subscription(self)

    def subscribe(self, database: Database) -> contextlib.AbstractContextManager["Subscription"]:
        return _feeds_of(database).subscribe(self)


class Subscription(streams.Subscription):
    """Is sent the room's whole state as JSON, at every change."""

    def __init__(self, watcher: Watcher) -> None:
        super().__init__(b"")
        self.watcher, self.snapshot = watcher, watcher.first
        self.show(watcher.first)

    def offer(self, snapshot: Snapshot) -> None:
        if snapshot.state.is_after(self.snapshot.state) and not self.has_ended:
            self.snapshot = snapshot
            self.show(snapshot)
            if self.watcher.seat_id and self.watcher.seat_id not in snapshot.state.present:
                self.end()

    def show(self, snapshot: Snapshot) -> None:
        self.publish(snapshot.event)


class PageSubscription(Subscription):
    """Is sent its page's shared parts, with the page's key as the event's id, if either differs."""

    def __init__(self, watcher: Watcher, page: OpenPage) -> None:
        self._page, self._shown = page, ("", "")
        super().__init__(watcher)

    def show(self, snapshot: Snapshot) -> None:
        key, html = self._page.key(snapshot.state), self._page.updates(snapshot.state)
        if (key, html) != self._shown:
            self._shown = key, html
            self.publish(self.heartbeat() + f"id: {key}\ndata: {html}\n\n".encode())

    def heartbeat(self) -> bytes:
        """The server's time, which sets the page's clock and shows that the stream is alive."""
        return f"event: time\ndata: {live.milliseconds(timezone.now())}\n\n".encode()


@dataclass
class Feed:
    """One room, as this worker last read it."""

    snapshot: Snapshot
    subscriptions: set[Subscription] = field(default_factory=set)

    def is_due(self, version: int | None) -> bool:
        return version != self.snapshot.state.version or self.snapshot.changes_at <= timezone.now()

    def publish(self, snapshot: Snapshot | None) -> None:
        """Offer the snapshot to every stream. None means that the room has gone, and ends them."""
        self.snapshot = snapshot or self.snapshot
        for subscription in self.subscriptions:
            if snapshot:
                subscription.offer(snapshot)
            else:
                subscription.end()


class Feeds:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._feeds: dict[int, Feed] = {}
        self._following: asyncio.Task[None] | None = None

    @contextlib.contextmanager
    def subscribe(self, watcher: Watcher) -> Iterator[Subscription]:
        subscription = watcher.subscription()
        feed = self._feeds.setdefault(watcher.room_id, Feed(watcher.first))
        feed.subscriptions.add(subscription)
        subscription.offer(feed.snapshot)  # it may have been read since the view's
        if self._following is None or self._following.done():
            self._following = asyncio.create_task(self._follow())
        try:
            yield subscription
        finally:
            feed.subscriptions.remove(subscription)
            if not feed.subscriptions:
                del self._feeds[watcher.room_id]

    async def _follow(self) -> None:
        is_failing = False
        check_at = time.monotonic() + presence.TOUCH_EVERY.total_seconds()
        while self._feeds:
            try:
                await self._refresh()
                if time.monotonic() >= check_at:
                    check_at = time.monotonic() + presence.TOUCH_EVERY.total_seconds()
                    await self._check_watchers()
            except Exception:
                if not is_failing:
                    logger.exception("Cannot keep the live rooms up to date. Still trying.")
                is_failing = True
                await asyncio.sleep(REST_SECONDS)
            else:
                is_failing = False
                await asyncio.sleep(self._seconds_to_wait())
        self._database.disconnect()

    async def _refresh(self) -> None:
        feeds = self._feeds.copy()
        versions = await self._database.run(live.versions, list(feeds))
        due = [room_id for room_id, feed in feeds.items() if feed.is_due(versions.get(room_id))]
        if due:
            snapshots = await self._database.run(live.snapshots, due)
            for room_id in due:
                feeds[room_id].publish(snapshots.get(room_id))
                await asyncio.sleep(0)  # requests get a turn between one room's events and the next

    async def _check_watchers(self) -> None:
        """End the streams of those who have signed out, and mark the others as present."""
        subscriptions = [each for feed in self._feeds.values() for each in feed.subscriptions]
        signed_out = await self._database.run(_signed_out, [each.watcher for each in subscriptions])
        seat_ids = set()
        for subscription in subscriptions:
            if subscription.watcher.session_key in signed_out:
                subscription.end()
            elif subscription.watcher.seat_id:
                seat_ids.add(subscription.watcher.seat_id)
        await self._database.run(presence.touch, seat_ids)

    def _seconds_to_wait(self) -> float:
        """The time until the next look: less than usual if a room's stage is about to end."""
        now = timezone.now()
        left = [(feed.snapshot.changes_at - now).total_seconds() for feed in self._feeds.values()]
        return min([POLL_SECONDS, *(seconds for seconds in left if seconds > 0)])


_feeds_of = cache(Feeds)
"""A worker has one Database, and so one Feeds."""


def _signed_out(watchers: Collection[Watcher]) -> set[str]:
    """The keys of the watchers' sessions that have ended."""
    keys = {watcher.session_key for watcher in watchers if watcher.session_key}
    return keys - set(Session.objects.filter(pk__in=keys).values_list("pk", flat=True))
