from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import player_id
from games import practice
from games.models import Edition, Puzzle
from games.views import table
from games.views.request import Request, personal


@personal
@require_safe
def start(request: Request, slug: str) -> HttpResponse:
    edition, asked = _edition(slug), request.GET.get("length")
    length = next((each for each in practice.lengths(edition) if str(each) == asked), None)
    return _table(request, practice.resume_or_draw(player_id(request), edition, length))


@personal
@require_http_methods(["GET", "HEAD", "POST"])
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
