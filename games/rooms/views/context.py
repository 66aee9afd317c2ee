"""What every page of a room is drawn from."""

import math
from typing import Any

from django.urls import reverse
from django.utils import timezone

from games import wording
from games.rooms import live
from games.rooms.drawing import Page
from games.rooms.state import State
from games.rooms.views.viewers import Viewer

RELOAD_SECONDS = 5
"""Without a script, a page with nothing to type in reloads this often."""

ROUTES = {
    Page.ROOM: "room",
    Page.SCREEN: "room_screen",
    Page.PEOPLE: "room_people",
    Page.REPORT: "report_room",
}


def of_page(viewer: Viewer, state: State, page: Page) -> dict[str, Any]:
    room, stage, opened, now = viewer.room, state.stage, viewer.opens(page), timezone.now()
    secret = {"screen": room.screen_code} if viewer.has_screen_code else {}
    left = max(math.ceil((stage.until - now).total_seconds()), 0) if stage.until else 0
    changes_in = max(math.ceil((state.changes_at - now).total_seconds()), 1)
    return {
        "room": room,
        "seat": viewer.seat,
        "own": state.present.get(opened.seat_id or 0),
        "is_host": viewer.seat and opened.seat_id == state.host_id,
        "runs_match": viewer.seat and opened.seat_id == state.runner_id,
        "state": state,
        "phase": stage.phase.value,
        "key": opened.key(state),
        "shared": opened.parts(state),
        "page_url": reverse(ROUTES[page], args=[room.code], query=secret),
        "updates_url": reverse("room_updates", args=[room.code], query={"page": page} | secret),
        "room_rules": {"example": wording.example},
        "server_time": live.milliseconds(now),
        "seconds_left": left,
        "time_left": f"{left // 60}:{left % 60:02}",
        "changes_in": changes_in,
        "reload_seconds": min(changes_in, RELOAD_SECONDS),
    }
