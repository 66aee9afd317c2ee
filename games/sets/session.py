"""Remembers, in the session, which pupil a browser plays as in each set.

This is separate from the browser's own player, who may be a guest or an account.
"""

from typing import NamedTuple

from django.http import HttpRequest

from games import nicknames
from games.sets.models import Pupil, WordSet

SESSION_KEY = "places"
REMEMBERED = 10


class RememberedPupil(NamedTuple):
    pupil_id: int
    player_id: int
    pin: str


def remembered(request: HttpRequest, invite_code: str) -> RememberedPupil | None:
    """Return what the session holds for a set. The pupil may since have been removed."""
    stored = request.session.get(SESSION_KEY, {}).get(invite_code)
    return RememberedPupil(*stored) if stored else None


def current_pupil(request: HttpRequest, word_set: WordSet) -> Pupil | None:
    """Return the browser's pupil in a set, unless they were removed or their PIN was reset."""
    known = remembered(request, word_set.invite_code)
    pupils = word_set.pupils.select_related("player")
    return pupils.filter(pk=known.pupil_id, pin=known.pin).first() if known else None


def enter(request: HttpRequest, pupil: Pupil) -> None:
    """Make the browser play as this pupil.

    It forgets pupils with another name in other sets: they are the last child who used this tablet.
    """
    before = request.session.get(SESSION_KEY, {})
    others = Pupil.objects.filter(
        pk__in=[RememberedPupil(*stored).pupil_id for stored in before.values()]
    )
    own = {other.pk for other in others if nicknames.are_same(other.label, pupil.label)}
    kept = {
        code: stored for code, stored in before.items() if RememberedPupil(*stored).pupil_id in own
    }
    kept[pupil.word_set.invite_code] = list(RememberedPupil(pupil.pk, pupil.player_id, pupil.pin))
    request.session[SESSION_KEY] = dict(list(kept.items())[-REMEMBERED:])


def leave_all(request: HttpRequest) -> None:
    """Forget the browser's pupil in every set, because another child has the tablet."""
    request.session.pop(SESSION_KEY, None)
