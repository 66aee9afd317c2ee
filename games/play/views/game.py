"""Shows any puzzle's game, and takes guesses on it."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import resolve
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh, reswap, retarget

from accounts import limits
from accounts.players import current_player, is_left_signed_out, player_id, update_player
from accounts.zones import is_zone
from games import play
from games.models import Game, Puzzle
from games.play import display
from games.play.guessing import fingerprint
from games.play.layouts import layout_of
from games.play.views import context
from games.play.views.default_venue import DefaultVenue
from games.play.views.report import report
from games.play.views.venue import Venue
from games.rules.refusals import Refusal, UnknownWord
from games.web.requests import Request, named_zone
from games.web.responses import P, View, personal, see_other

MAX_TYPED = 64


def takes_guesses(
    find_puzzle: Callable[..., Puzzle], venue_class: type[DefaultVenue] = DefaultVenue
) -> Callable[[View[P]], View[P]]:
    """Mark a view as a puzzle's own address. `find_puzzle` takes the route's parameters.

    Signing in or out changes the CSRF token, so a board drawn before then has its guess refused.
    `soldle.errors.stale_form` then calls the view's `on_stale_form` to show the current board.
    """

    @personal
    def show_current_board(request: Request, /, **route: Any) -> HttpResponse:
        venue = venue_class(request, find_puzzle(**route))
        return _stale(venue, venue.game(), is_signed_out=is_left_signed_out(request))

    def decorate(view: View[P]) -> View[P]:
        view.on_stale_form = show_current_board  # type: ignore[attr-defined]
        view.find_puzzle = find_puzzle  # type: ignore[attr-defined]
        return view

    return decorate


def game_at(request: Request, path: str) -> Game | None:
    """Return the player's game at this path, or None if it is not a puzzle's own address."""
    try:
        route = resolve(path)
        find_puzzle = getattr(route.func, "find_puzzle", None)
        puzzle = find_puzzle(**route.kwargs) if find_puzzle else None
    except Http404:
        return None
    return Game.load(player_id(request), puzzle) if puzzle else None


def show_or_guess(venue: DefaultVenue) -> HttpResponse:
    request = venue.request
    if request.method != "POST":
        return show(venue)
    if "give_up" in request.POST and venue.puzzle.is_practice:
        return _give_up(venue)
    return report(request, venue.puzzle) if "report" in request.POST else guess_at(venue)


def show(venue: DefaultVenue, *, follows_today: bool = False) -> HttpResponse:
    request = venue.request
    player, zone = current_player(request), named_zone(request)
    if player.pk and is_zone(zone):
        update_player(request, time_zone=zone)
    is_other_language = player.chosen_language not in ("", get_language())
    if request.htmx and "stamp" in request.GET and is_other_language:
        return HttpResponseClientRefresh()  # the language was changed on another device
    return show_at(venue, follows_today=follows_today)


def show_at(venue: Venue, **extra: Any) -> HttpResponse:
    """Show the game's page. `extra` is added to the context, and may hold a `message`.

    An htmx request is an open tab checking for changes: it gets 204 if there are none.
    """
    game = venue.game()
    if venue.request.htmx and _is_up_to_date(venue, game):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _whole_game(venue, game, **extra)


def guess_at(venue: Venue) -> HttpResponse:
    """Play the posted guess. htmx gets what changed, and a plain form gets a redirect."""
    request = venue.request
    typed = venue.completed(_typed(request))
    try:
        move = venue.submit(typed, _turn(request), _seen(request))
    except play.StaleTurn as error:
        if _turn(request) == 0 and not (error.game.pk or error.game.turn_count):
            message = _("This puzzle has just changed, so your guess was not played")
            return _whole_game(venue, error.game, HTTPStatus.CONFLICT, message=message)
        is_signed_out = _turn(request) > 0 and venue.has_lost_player()
        return _stale(venue, error.game, is_signed_out=is_signed_out)
    except Puzzle.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        return _refused(venue, refusal)
    if request.htmx:
        return _changes(venue, move)
    # The fragment puts the focus back in the field.
    return see_other(venue.url() + ("" if move.game.is_over else "#guess"))


def _give_up(venue: DefaultVenue) -> HttpResponse:
    if venue.player_id:
        limits.GUESSES.spend(venue.player_id)
    game = venue.game()
    play.give_up(game, enrol=venue.enrol)
    if venue.request.htmx:
        return _whole_game(venue, Game.load(game.player_id, game.puzzle))
    return see_other(venue.url())


def _changes(venue: Venue, move: play.Move) -> HttpResponse:
    """Reply with the elements that the guess changed.

    The request is not passed to the template, which saves running the context processors.
    """
    changes = display.last_turn(move.game) | {"swap": True}
    if move.game.is_over:
        changes |= {"result_template": venue.result_template} | venue.result(move.game, move.stats)
    return HttpResponse(render_to_string("play/replies/guess.html", changes))


def _refused(venue: Venue, refusal: Refusal) -> HttpResponse:
    """Reply with the reason that a guess was refused."""
    status = HTTPStatus.UNPROCESSABLE_ENTITY
    unknown = refusal.word if isinstance(refusal, UnknownWord) else ""
    small = venue.reader().small_letters
    reason = {
        "message": layout_of(venue.puzzle).explain(venue.puzzle, refusal, small_letters=small),
        "reportable": venue.puzzle.alphabet.written(unknown) if venue.takes_reports else None,
    }
    if venue.request.htmx:
        return HttpResponse(render_to_string("play/replies/message.html", reason), status=status)
    return _whole_game(venue, venue.game(), status, **reason)


def _stale(venue: Venue, game: Game, *, is_signed_out: bool) -> HttpResponse:
    """Reply with the current board, to a guess that was meant for an older one."""
    status = HTTPStatus.CONFLICT
    if is_signed_out:
        offer = context.sign_in_offer(game.puzzle)
        return _whole_game(venue, game, status, message=_("You are signed out"), offer=offer)
    message = _("This game is over") if game.is_over else _("Your board has been updated")
    return _whole_game(venue, game, status, message=message)


def _typed(request: Request) -> str:
    return request.POST.get("guess", "")[:MAX_TYPED]


def _turn(request: Request) -> int:
    """Return the turn that the browser sent, or -1, which matches no board, if it is malformed."""
    sent = request.POST.get("turn", "")
    return int(sent) if sent.isdecimal() and len(sent) < 4 else -1


def _seen(request: Request) -> str | None:
    """Return the fingerprint that the browser sent. A plain form sends one only at turn 0."""
    drawn = request.POST.get("empty_board") if _turn(request) == 0 else None
    return request.POST.get("seen", drawn)


def _is_up_to_date(venue: Venue, game: Game) -> bool:
    asked = venue.request.GET
    sent = asked.get("seen"), asked.get("stamp"), asked.get("over") == "true"
    return sent == (fingerprint(game, game.turn_count), venue.stamp(game), game.is_over)


def _whole_game(venue: Venue, game: Game, status: int = 200, **extra: Any) -> HttpResponse:
    """Render the whole page or, for htmx, the <soldle-game> element."""
    request, typed = venue.request, _typed(venue.request)
    waiting = list(messages.get_messages(request))
    shown = {
        "game": display.visible_game(game, url=venue.url(), name=venue.title()),
        "rules": display.rules_of(game.puzzle),
        "typed": typed if typed.isprintable() else "",
        "stamp": venue.stamp(game),
        "notes": [note for note in waiting if note.level < messages.WARNING],
        "warnings": [note for note in waiting if note.level >= messages.WARNING],
        "heading_template": venue.heading_template,
        "result_template": venue.result_template,
        **venue.context(game),
        **(venue.result(game) if game.is_over else {}),
        **extra,
    }
    if not request.htmx:
        return render(request, venue.page_template, shown, status=status)
    response = render(request, venue.game_template, shown, status=status)
    return reswap(retarget(response, "soldle-game"), "outerHTML")
