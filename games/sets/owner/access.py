"""Keeps a set's pages to its owner. Any other account gets a 404."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse

from accounts.players import player_id
from games.sets import finding
from games.sets.models import WordSet
from games.web.missing import Missing
from games.web.requests import Request
from games.web.responses import personal


def for_owner(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view so that only the owner gets in, and it is given the set, not its code."""

    @wraps(view)
    def wrapper(request: Request, code: str, **others: object) -> HttpResponse:
        word_set = finding.owned_or_404(code, player_id(request))
        try:
            return view(request, word_set, **others)
        except WordSet.DoesNotExist:  # it was deleted meanwhile
            raise Missing(finding.MISSING_FOR_OWNER) from None

    signed_in: Callable[..., HttpResponse] = login_required(wrapper)
    return personal(signed_in)
