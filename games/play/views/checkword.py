"""POST /checkword: the classic game for scripts and other front ends."""

import json
from dataclasses import dataclass
from datetime import date
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from accounts.players import current_player, player_id, was_merged
from accounts.zones import first_zone, is_zone
from games import play, wording
from games.models import Puzzle
from games.models.puzzles import CLASSIC
from games.play.views.daily import daily_or_404
from games.rules import calendar
from games.rules.marks import STATES
from games.rules.refusals import Refusal
from games.web.players import enrol
from games.web.requests import Request, is_same_origin
from games.web.responses import json_errors, personal


@dataclass
class Rejected(Exception):
    status: HTTPStatus
    code: str
    message: str


@csrf_exempt  # a foreign page can neither send JSON nor hide its Origin
@json_errors
@personal
def checkword(request: Request) -> HttpResponse:
    try:
        _check_sender(request)
        marks = _play(request, _read_body(request))
    except Rejected as error:
        response = JsonResponse(
            {"error": error.code, "message": error.message}, status=error.status
        )
        response["Allow"] = "POST"
        return response
    return JsonResponse([STATES[mark] for mark in marks], safe=False)


def _play(request: Request, body: dict[str, Any]) -> str:
    puzzle, player = _puzzle(request, body), player_id(request)
    try:
        move = play.submit(
            player,
            puzzle,
            body["word"],
            turn=body.get("turn"),
            enrol=lambda: enrol(request, body.get("tz")),
        )
    except Refusal as refusal:
        message = wording.refusal(refusal, puzzle.language_rules.alphabet)
        raise Rejected(HTTPStatus.UNPROCESSABLE_ENTITY, refusal.code, message) from None
    except Puzzle.DoesNotExist:  # an edit has just withdrawn it
        raise Rejected(HTTPStatus.NOT_FOUND, "no_puzzle", _("That date has no puzzle")) from None
    except play.StaleTurn as stale:
        if was_merged(request, player):
            return _play(request, body)
        if stale.game.is_over:
            raise Rejected(HTTPStatus.CONFLICT, "game_over", _("This game is over")) from None
        message = _("The game is at turn %(turn)d") % {"turn": stale.game.turn_count}
        raise Rejected(HTTPStatus.CONFLICT, "stale_turn", message) from None
    return move.game.history[move.turn].replies[0]


def _check_sender(request: Request) -> None:
    if request.method != "POST":
        raise Rejected(HTTPStatus.METHOD_NOT_ALLOWED, "method_not_allowed", _("Send a POST"))
    if not is_same_origin(request):
        raise Rejected(HTTPStatus.FORBIDDEN, "foreign_origin", _("Other sites cannot play for you"))
    if request.content_type != "application/json":
        message = _("Send the body as application/json")
        raise Rejected(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "unsupported_media_type", message)


def _read_body(request: Request) -> dict[str, Any]:
    if "Transfer-Encoding" in request.headers:  # Django would read it as empty
        raise Rejected(HTTPStatus.LENGTH_REQUIRED, "length_required", _("Send a Content-Length"))
    try:
        body = json.loads(request.body)
    except (ValueError, RecursionError):
        raise _malformed(_("The body is not valid JSON")) from None
    if not isinstance(body, dict) or not isinstance(body.get("word"), str):
        raise _malformed(_("The body needs a “word”, as a string"))
    body = {name: value for name, value in body.items() if value is not None}
    if type(body.get("turn", 0)) is not int:
        raise _malformed(_("“turn” must be the number of guesses so far"))
    if "tz" in body and not is_zone(body["tz"]):
        raise _malformed(_("“tz” must name a time zone, such as Europe/Paris"))
    return body


def _puzzle(request: Request, body: dict[str, Any]) -> Puzzle:
    if "date" in body:
        try:
            day = date.fromisoformat(body["date"])
        except (TypeError, ValueError):
            raise _malformed(_("“date” must be written as YYYY-MM-DD")) from None
    else:
        zone = first_zone(body.get("tz") or current_player(request).time_zone)
        day = calendar.today(timezone.now(), zone)
    try:
        return daily_or_404(CLASSIC, day)
    except Http404:
        raise Rejected(HTTPStatus.NOT_FOUND, "no_puzzle", _("That date has no puzzle")) from None


def _malformed(message: str) -> Rejected:
    return Rejected(HTTPStatus.BAD_REQUEST, "bad_request", message)
