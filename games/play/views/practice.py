from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games.models import Edition, Puzzle
from games.play import practice
from games.play.views import game
from games.play.views.default_venue import DefaultVenue
from games.web.requests import Request, chosen_length
from games.web.responses import personal, shows_and_takes_forms


def _edition(slug: str) -> Edition:
    # Practice would show a private list's words, one game at a time.
    editions = Edition.objects.filter(is_active=True, word_list__is_public=True)
    return get_object_or_404(editions.select_related("word_list"), slug=slug)


def _puzzle(slug: str, code: str) -> Puzzle:
    if puzzle := practice.find(_edition(slug), code):
        return puzzle
    raise Http404


@personal
@require_safe
def start(request: Request, slug: str) -> HttpResponse:
    edition = _edition(slug)
    length = chosen_length(request, practice.lengths(edition))
    if puzzle := practice.resume_or_draw(player_id(request), edition, length):
        return game.show(DefaultVenue(request, puzzle))
    raise Http404


@game.takes_guesses(_puzzle)
@personal
@shows_and_takes_forms
def play(request: Request, slug: str, code: str) -> HttpResponse:
    return game.show_or_guess(DefaultVenue(request, _puzzle(slug, code)))
