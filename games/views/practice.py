from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games import practice
from games.models import Edition, Puzzle
from games.views import table
from games.views.request import Request, chosen_length
from games.views.responses import personal, shows_and_takes_forms


@personal
@require_safe
def start(request: Request, slug: str) -> HttpResponse:
    edition = _edition(slug)
    length = chosen_length(request, practice.lengths(edition))
    return _table(request, practice.resume_or_draw(player_id(request), edition, length))


@personal
@shows_and_takes_forms
def play(request: Request, slug: str, code: str) -> HttpResponse:
    return _table(request, practice.find(_edition(slug), code))


def _edition(slug: str) -> Edition:
    # Practice would show a private list's words, one game at a time.
    editions = Edition.objects.filter(is_active=True, word_list__is_public=True)
    return get_object_or_404(editions.select_related("word_list"), slug=slug)


def _table(request: Request, puzzle: Puzzle | None) -> HttpResponse:
    if puzzle is None:
        raise Http404
    return table.show_or_guess(request, puzzle)
