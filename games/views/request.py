"""What views read from a request, beyond its player."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Concatenate, ParamSpec
from zoneinfo import ZoneInfo

from django.conf import settings
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

from accounts import limits
from accounts.models import Player
from accounts.players import current_player, player_id, update_player
from accounts.zones import first_zone, is_zone
from games.models import Game, Puzzle

P = ParamSpec("P")


class Request(HttpRequest):
    htmx: HtmxDetails


View = Callable[Concatenate[Request, P], HttpResponse]


def personal(view: View[P]) -> View[P]:
    """For a response that is one player's, and may be a page or a partial: no cache keeps it."""

    @wraps(view)
    def wrapper(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        response = view(request, *args, **kwargs)
        response["Cache-Control"] = "no-store"
        response["Vary"] = "HX-Request"
        return response

    return wrapper


def named_zone(request: HttpRequest) -> str | None:
    return request.POST.get("tz") or request.GET.get("tz")


def visitor_zone(request: HttpRequest) -> ZoneInfo:
    """The zone that the request names, or else the player's last, or else the site's."""
    named = named_zone(request)
    return first_zone(named if is_zone(named) else current_player(request).time_zone)


def enrol(request: HttpRequest, zone: object) -> Player:
    """The stored player behind a POST. Whoever plays has no more need of the help."""
    known_zone = {"time_zone": zone} if is_zone(zone) else {}
    return update_player(request, seen_help=True, **known_zone)


def game_to_guess_in(request: HttpRequest, puzzle: Puzzle) -> Game:
    """The player's game, if they have not been guessing too fast."""
    player = player_id(request)
    if player:
        limits.GUESSES.spend(player)
    return Game.objects.of(player, puzzle)


def next_url(request: HttpRequest, default: str) -> str:
    """Where a form asks to return to, if that is on this site."""
    url = request.POST.get("next") or request.GET.get("next") or ""
    is_local = (
        url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)
    )
    return url if is_local else default


def creator(request: HttpRequest) -> Player:
    """The stored player who makes a league or a challenge, if they have not made too many."""
    player = update_player(request)
    limits.CREATIONS.spend(player.pk)
    limits.CREATIONS.spend(limits.client_address(request), share=limits.PLAYERS_AN_ADDRESS)
    return player


def public_url(request: HttpRequest, path: str) -> str:
    return settings.SOLDLE_URL + path if settings.SOLDLE_URL else request.build_absolute_uri(path)


def form_status(form: BaseForm) -> HTTPStatus:
    return HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK


def see_other(url: str) -> HttpResponse:
    return HttpResponseRedirect(url, status=HTTPStatus.SEE_OTHER)
