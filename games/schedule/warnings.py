"""What the admin's front page warns of."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Chore, Edition, Puzzle
from games.rules import calendar
from games.rules.modes import MODES
from games.schedule.days import DAYS_AHEAD, DEALING
from games.schedule.dealer import unplayable_reason
from games.schedule.pools import count_pools, read_pools

QUIET_AFTER = timedelta(hours=3)


def scheduler_warning() -> str | None:
    last = Chore.objects.filter(name=DEALING).values_list("done_at", flat=True).first()
    if last and timezone.now() - last < QUIET_AFTER:
        return None
    since = f"since {timezone.localtime(last):%Y-%m-%d %H:%M %Z}" if last else "yet"
    who = "Celery’s beat and a worker are" if settings.REDIS_URL else "“soldle serve” is"
    return (
        f"The scheduler has not run {since}. Check that {who} running. "
        "Until then, each day’s word is picked when its first player arrives."
    )


def pool_warnings(
    editions: Sequence[Edition], sizes: Mapping[Edition, Mapping[int, int]] | None = None
) -> dict[Edition, str]:
    """Warn of editions that cannot be dealt or will soon repeat, in a fixed number of queries.

    Pass `sizes`, from `count_pools`, to save counting again.
    """
    sizes, warnings, may_repeat = sizes or count_pools(editions), {}, []
    for edition in editions:
        if reason := unplayable_reason(edition, sizes[edition]):
            warnings[edition] = f"No daily word can be picked. {reason}"
        # The adversary is dealt many candidates, and it does not matter if those repeat.
        elif MODES[edition.mode].hand_sizes(edition.boards)[-1] == edition.boards:
            may_repeat.append(edition)
    used = _used_keys(may_repeat)
    # A pool far larger than what has been used of it need not be read.
    small = [
        edition
        for edition in may_repeat
        if sum(sizes[edition].values()) - len(used[edition.pk]) < DAYS_AHEAD * edition.boards
    ]
    for edition, pool in read_pools(small).items():
        days = (len(pool) - len(pool.among(used[edition.pk]))) // edition.boards
        if days < DAYS_AHEAD:
            when = f"in {days + 1} days" if days else "starting with the next puzzle"
            advice = f"Add words to “{edition.word_list}”."
            warnings[edition] = f"Its answers will repeat {when}. {advice}"
    return {edition: warnings[edition] for edition in editions if edition in warnings}


def _used_keys(editions: Sequence[Edition]) -> dict[int, set[str]]:
    latest = calendar.latest_open(timezone.now())
    opened = Puzzle.objects.filter(edition__in=editions, date__lte=latest)
    used: dict[int, set[str]] = defaultdict(set)
    for edition_id, answers in opened.values_list("edition", "answers"):
        used[edition_id].update(answer[0] for answer in answers)
    return used
