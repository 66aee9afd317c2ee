"""What every JSON route does: read the request, play its guess, and answer with an error."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.common import no_append_slash
from django.views.decorators.csrf import csrf_exempt

from accounts.players import current_player, player_id, was_merged
from accounts.zones import first_zone, is_zone
from games import play
from games.models import Puzzle
from games.play.layouts import layout_of
from games.play.views.daily import daily_or_404
from games.rules import calendar
from games.rules.refusals import Refusal
from games.web.players import enrol
from games.web.requests import Request, is_same_origin
from games.web.responses import P, View, json_errors, personal

Fields = dict[str, Any]
"""What a caller sent, in the body or the query."""


@dataclass
class Rejected(Exception):
    status: HTTPStatus
    code: str
    message: str


def json_route(*methods: str) -> Callable[[View[P]], View[P]]:
    """Decorate a view that takes these methods, and may raise Rejected."""
    allowed = ", ".join(methods)

    def decorate(view: View[P]) -> View[P]:
        @csrf_exempt  # a foreign page can neither send JSON nor hide its Origin
        @no_append_slash  # a client would follow the redirect with a GET, and lose its guess
        @json_errors
        @personal
        @wraps(view)
        def wrapper(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
            try:
                if request.method not in methods:
                    message = _("This address takes only %(methods)s") % {"methods": allowed}
                    raise Rejected(HTTPStatus.METHOD_NOT_ALLOWED, "method_not_allowed", message)
                return view(request, *args, **kwargs)
            except Rejected as error:
                body = {"error": error.code, "message": error.message}
                return JsonResponse(body, status=error.status, headers={"Allow": allowed})

        return wrapper

    return decorate


def read_query(request: Request) -> Fields:
    return {name: request.GET[name] for name in ("date", "tz") if name in request.GET}


def read_guess(request: Request, name: str) -> Fields:
    """Return a POST's query and body, which has its guess under `name`. Nulls are left out."""
    _check_sender(request)
    try:
        body = json.loads(request.body)
    except (ValueError, RecursionError):
        raise malformed(_("The body is not valid JSON")) from None
    if not isinstance(body, dict) or not isinstance(body.get(name), str):
        raise malformed(_("The body needs a “%(name)s”, as a string") % {"name": name})
    fields = {field: value for field, value in body.items() if value is not None}
    if type(fields.get("turn", 0)) is not int:
        raise malformed(_("“turn” must be the number of guesses so far"))
    return read_query(request) | fields


def _check_sender(request: Request) -> None:
    if not is_same_origin(request):
        raise Rejected(HTTPStatus.FORBIDDEN, "foreign_origin", _("Other sites cannot play for you"))
    if request.content_type != "application/json":
        message = _("Send the body as application/json")
        raise Rejected(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "unsupported_media_type", message)
    if "Transfer-Encoding" in request.headers:  # Django would read it as empty
        raise Rejected(HTTPStatus.LENGTH_REQUIRED, "length_required", _("Send a Content-Length"))


def today(request: Request, fields: Fields) -> date:
    """Return the date in the zone that `tz` names, or else in the player's, or else the site's."""
    zone = first_zone(_named_zone(fields) or current_player(request).time_zone)
    return calendar.today(timezone.now(), zone)


def _named_zone(fields: Fields) -> str | None:
    if "tz" in fields and not is_zone(fields["tz"]):
        raise malformed(_("“tz” must name a time zone, such as Europe/Paris"))
    return fields.get("tz")


def find_puzzle(request: Request, slug: str, fields: Fields) -> Puzzle:
    """Return the edition's puzzle for `date`, or else for today."""
    _named_zone(fields)  # checked even beside a date, since a first guess stores it
    try:
        day = date.fromisoformat(fields["date"]) if "date" in fields else today(request, fields)
    except (TypeError, ValueError):
        raise malformed(_("“date” must be written as YYYY-MM-DD")) from None
    try:
        return daily_or_404(slug, day, only_to_show=request.method != "POST")
    except Http404:
        raise _no_puzzle() from None


def submit(request: Request, puzzle: Puzzle, typed: str, fields: Fields) -> play.Move:
    """Play the guess as the page does, and raise Rejected if it is not played."""
    player = player_id(request)
    try:
        return play.submit(
            player,
            puzzle,
            typed,
            turn=fields.get("turn"),
            enrol=lambda: enrol(request, fields.get("tz")),
        )
    except Refusal as refusal:
        message = layout_of(puzzle).explain(puzzle, refusal)
        raise Rejected(HTTPStatus.UNPROCESSABLE_ENTITY, refusal.code, message) from None
    except Puzzle.DoesNotExist:  # an edit has just withdrawn it
        raise _no_puzzle() from None
    except play.StaleTurn as stale:
        if was_merged(request, player):
            return submit(request, puzzle, typed, fields)
        if stale.game.is_over:
            raise Rejected(HTTPStatus.CONFLICT, "game_over", _("This game is over")) from None
        message = _("The game is at turn %(turn)d") % {"turn": stale.game.turn_count}
        raise Rejected(HTTPStatus.CONFLICT, "stale_turn", message) from None


def malformed(message: str) -> Rejected:
    return Rejected(HTTPStatus.BAD_REQUEST, "bad_request", message)


def _no_puzzle() -> Rejected:
    message = _("There is no puzzle for that edition and date")
    return Rejected(HTTPStatus.NOT_FOUND, "no_puzzle", message)
