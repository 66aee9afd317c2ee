"""The places in sets that a browser has open. They are nothing to its own player."""

from typing import NamedTuple

from django.http import HttpRequest

from games.sets.models import Pupil, WordSet
from games.sets.pupils import name_key

SESSION_KEY = "places"
REMEMBERED = 10


class RememberedPupil(NamedTuple):
    pupil_id: int
    player_id: int
    pin: str


def remembered(request: HttpRequest, invite_code: str) -> RememberedPupil | None:
    """From the session alone, so the place may since have gone."""
    stored = request.session.get(SESSION_KEY, {}).get(invite_code)
    return RememberedPupil(*stored) if stored else None


def current_pupil(request: HttpRequest, word_set: WordSet) -> Pupil | None:
    """None too once they have been removed, or their PIN reset."""
    known = remembered(request, word_set.invite_code)
    return word_set.pupils.filter(pk=known.pupil_id, pin=known.pin).first() if known else None


def enter(request: HttpRequest, pupil: Pupil) -> None:
    """Places under other names are closed: they are those of the last child at this tablet."""
    before = request.session.get(SESSION_KEY, {})
    others = Pupil.objects.filter(
        pk__in=[RememberedPupil(*stored).pupil_id for stored in before.values()]
    )
    own = {other.pk for other in others if name_key(other.label) == name_key(pupil.label)}
    kept = {
        code: stored for code, stored in before.items() if RememberedPupil(*stored).pupil_id in own
    }
    kept[pupil.word_set.invite_code] = list(RememberedPupil(pupil.pk, pupil.player_id, pupil.pin))
    request.session[SESSION_KEY] = dict(list(kept.items())[-REMEMBERED:])


def leave_all(request: HttpRequest) -> None:
    """Another child has the tablet, so the last one's other sets are closed too."""
    request.session.pop(SESSION_KEY, None)
