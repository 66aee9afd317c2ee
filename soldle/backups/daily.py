"""The job that keeps a backup of each of the last few days in the data folder."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from soldle.backups.saving import save
from soldle.jobs import job

NAMES = "soldle-????-??-??.zip"


@job("soldle.tasks.back_up", every=timedelta(hours=1))
def back_up() -> None:
    """Make today's backup if there is none yet. Only then delete the oldest ones."""
    folder = settings.SOLDLE_DATA_DIR / "backups"
    todays = folder / f"soldle-{timezone.localdate()}.zip"
    if not settings.SOLDLE_BACKUPS_KEPT or todays.exists():
        return
    folder.mkdir(mode=0o700, exist_ok=True)
    save(todays)
    earlier = sorted((path for path in folder.glob(NAMES) if path != todays), reverse=True)
    # Another node may still be writing today's.
    interrupted = [path for path in folder.glob(f".{NAMES}.*.part") if todays.name not in path.name]
    for path in [*earlier[settings.SOLDLE_BACKUPS_KEPT - 1 :], *interrupted]:
        path.unlink(missing_ok=True)
