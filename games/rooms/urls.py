from django.urls import path

from games.models import Site
from games.rooms.views import abuse, actions, board, entering, events, pages
from games.web.switches import part_of

urlpatterns = part_of(
    Site.Feature.ROOMS,
    routes=[
        path("rooms/new/", entering.new, name="new_room"),
        path("rooms/<slug:code>/", pages.room, name="room"),
        path("rooms/<slug:code>/events/", events.events, name="room_events"),
        path("rooms/<slug:code>/state/", events.state, name="room_state"),
        path("rooms/<slug:code>/updates/", events.updates, name="room_updates"),
        path("rooms/<slug:code>/join/", entering.join, name="join_room"),
        path("rooms/<slug:code>/who/", entering.who, name="room_who"),
        path("rooms/<slug:code>/screen/", pages.screen, name="room_screen"),
        path("rooms/<slug:code>/people/", pages.people, name="room_people"),
        path("rooms/<slug:code>/rivals/", board.rivals, name="room_rivals"),
        path("rooms/<slug:code>/start/", actions.start, name="start_match"),
        path("rooms/<slug:code>/move-on/", actions.move_on, name="move_match_on"),
        path("rooms/<slug:code>/lock/", actions.lock, name="lock_room"),
        path("rooms/<slug:code>/remove/", actions.remove, name="remove_from_room"),
        path("rooms/<slug:code>/take-part/", actions.take_part, name="take_part"),
        path("rooms/<slug:code>/leave/", actions.leave, name="leave_room"),
        path("rooms/<slug:code>/people/report/", abuse.report, name="report_room"),
    ],
)
