"""Finds the set that an address names, or says that it is missing."""

from games.sets.models import WordSet
from games.web.missing import get_or_explain

MISSING_FOR_PUPIL = "sets/playing/missing.html"
MISSING_FOR_OWNER = "sets/owner/missing.html"


def invited_or_404(invite_code: str) -> WordSet:
    return get_or_explain(WordSet.objects.all(), MISSING_FOR_PUPIL, invite_code=invite_code)


def owned_or_404(code: str, owner_id: int | None) -> WordSet:
    return get_or_explain(WordSet.objects.all(), MISSING_FOR_OWNER, code=code, owner=owner_id)
