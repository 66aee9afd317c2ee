"""The routes under /api/, and /checkword, which plays only Classic and gives only marks."""

from pathlib import Path

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from accounts.players import current_player
from games.api import calls, replies
from games.models import Game
from games.models.puzzles import CLASSIC
from games.play import hub
from games.play.guessing import with_given_letter
from games.play.views.game import MAX_TYPED
from games.rules.marks import STATES
from games.web.requests import Request, site_origin

DESCRIPTION = Path(__file__).with_name("openapi.json")


@calls.json_route("GET", "HEAD")
def editions(request: Request) -> HttpResponse:
    today = calls.today(request, calls.read_query(request))
    dailies = hub.dailies(current_player(request), today)
    return JsonResponse({"date": today, "editions": [replies.edition(each) for each in dailies]})


@calls.json_route("GET", "HEAD", "POST")
def game(request: Request, slug: str) -> HttpResponse:
    if request.method == "POST":
        fields = calls.read_guess(request, "guess")
        puzzle = calls.find_puzzle(request, slug, fields)
        typed = with_given_letter(puzzle, fields["guess"][:MAX_TYPED])
        shown = calls.submit(request, puzzle, typed, fields).game
    else:
        puzzle = calls.find_puzzle(request, slug, calls.read_query(request))
        shown = Game.load(current_player(request).pk, puzzle)
    return JsonResponse(replies.game(shown, current_player(request), site_origin(request)))


@calls.json_route("GET", "HEAD")
def description(request: Request) -> HttpResponse:
    return HttpResponse(DESCRIPTION.read_bytes(), content_type="application/json")


@calls.json_route("POST")
def checkword(request: Request) -> HttpResponse:
    fields = calls.read_guess(request, "word")
    if str(fields.get("edition") or request.GET.get("edition") or CLASSIC).lower() != CLASSIC:
        raise calls.malformed(_("/checkword plays only Classic. Use /api/games/EDITION/ instead."))
    puzzle = calls.find_puzzle(request, CLASSIC, fields)
    move = calls.submit(request, puzzle, fields["word"], fields)
    marks = move.game.history[move.turn].replies[0]
    return JsonResponse([STATES[mark] for mark in marks], safe=False)
