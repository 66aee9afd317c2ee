"""Setting a word for friends, playing it, and seeing how they did."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.players import player_id
from accounts.receipts import drop_receipts, takes_receipt, takes_receipt_if
from games import decency, nicknames
from games.challenges import creating
from games.challenges.forms import ChallengeForm
from games.challenges.models import Challenge
from games.challenges.venue import ChallengeVenue
from games.models import Game
from games.moderation.kinds import Reportable
from games.moderation.views import report_page
from games.play import display
from games.play.views.game import show_or_guess, takes_guesses
from games.result.views import extras
from games.web.forms import NicknameForm
from games.web.invitations import invitation
from games.web.missing import get_or_explain
from games.web.players import stored_creator
from games.web.requests import Request
from games.web.responses import form_status, personal, see_other, shows_and_takes_forms, unless_gone

GAMES_SHOWN = 200


def _find(code: str) -> Challenge:
    return get_or_explain(Challenge.objects.all(), "challenges/missing.html", code=code)


@takes_receipt
@personal
@shows_and_takes_forms
def new(request: Request) -> HttpResponse:
    form = ChallengeForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "challenges/new.html", {"form": form}, status=form_status(form))
    challenge = creating.create(
        setter=stored_creator(request), word_list=form.word_list, word=form.entry
    )
    return see_other(challenge.get_absolute_url())


# A newcomer's first guess makes a game in the setter's results, and a copy would make another.
@takes_receipt_if(lambda fields: fields.get("turn") == "0")
@takes_guesses(_find, ChallengeVenue)
@personal
@shows_and_takes_forms
def play(request: Request, code: str) -> HttpResponse:
    challenge = _find(code)
    is_setter = challenge.setter_id == player_id(request)
    if is_setter and request.method != "POST" and not request.htmx:
        return _results(request, challenge)
    return show_or_guess(ChallengeVenue(request, challenge))


@personal
@require_POST
def delete(request: Request, code: str) -> HttpResponse:
    with unless_gone(Challenge.objects.filter(code=code)):
        creating.delete(get_object_or_404(Challenge, code=code, setter=player_id(request)))
    drop_receipts(request)
    return see_other(reverse("friends"))


@personal
@require_POST
def sign(request: Request, code: str) -> HttpResponse:
    """Put a name to the player's game, for the setter to see."""
    challenge = _find(code)
    form = NicknameForm(request.POST)
    games = Game.objects.filter(player=player_id(request), puzzle=challenge)
    if form.has_error("nickname", decency.ERROR_CODE):
        context = {"form": form, "back": challenge.get_absolute_url()}
        return render(request, "challenges/sign_again.html", context, status=form_status(form))
    if not form.is_valid():
        messages.error(request, str(form.errors["nickname"][0]))
    elif games.update(nickname=_numbered(request, challenge, form.cleaned_data["nickname"])):
        messages.success(request, _("Saved"))
    return see_other(challenge.get_absolute_url())


@personal
@require_safe
def result(request: Request, code: str) -> HttpResponse:
    return extras(request, _find(code))


@takes_receipt
@personal
@shows_and_takes_forms
def report(request: Request, code: str) -> HttpResponse:
    found = _find(code)
    if found.setter_id == player_id(request):
        items = [_name_on(game) for game in _shown_games(found)]
    else:
        items = [Reportable("challenge", found), Reportable("clue", found)]
    return report_page(request, items, back=found.get_absolute_url())


def _numbered(request: Request, challenge: Challenge, nickname: str) -> str:
    """Return the nickname, with a number if another of the challenge's players has it."""
    others = challenge.games.exclude(player=player_id(request)).exclude(nickname="")
    taken = others.values_list("nickname", flat=True)
    return nicknames.first_free(nicknames.numbered(nickname), taken)


def _name_on(game: Game) -> Reportable:
    """Return the name that the setter sees on a game: its nickname, or else the username."""
    user = game.player.user
    return (
        Reportable("username", user)
        if user and not game.nickname
        else Reportable("signature", game)
    )


def _shown_games(challenge: Challenge) -> list[Game]:
    """Return the games that the challenge's setter sees."""
    return list(challenge.games.select_related("player__user").order_by("pk")[:GAMES_SHOWN])


def _results(request: Request, challenge: Challenge) -> HttpResponse:
    context = {
        "code": challenge.code,
        "word": challenge.deal.answers[0],
        **invitation(request, challenge.get_absolute_url()),
        "games": [
            display.thumbnail(_name(game, number), challenge, game, with_words=True)
            for number, game in enumerate(_shown_games(challenge), 1)
        ],
    }
    return render(request, "challenges/results.html", context)


def _name(game: Game, number: int) -> str:
    user = game.player.user
    return game.nickname or (user.username if user else _("Guest %(number)d") % {"number": number})
