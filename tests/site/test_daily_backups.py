import pytest

from accounts.models import Player
from soldle.backups import archive, daily


@pytest.fixture
def folder(transactional_db, clock, settings, tmp_path):
    settings.SOLDLE_DATA_DIR, settings.SOLDLE_BACKUPS_KEPT = tmp_path, 2
    return tmp_path / "backups"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_none_is_made_unless_some_are_kept(folder, settings):
    settings.SOLDLE_BACKUPS_KEPT = 0
    daily.back_up()
    assert not folder.exists()


def test_each_day_has_one_private_backup(folder):
    daily.back_up()
    [made] = folder.iterdir()
    first = made.read_bytes()
    Player.objects.create()
    daily.back_up()
    assert (names(folder), made.read_bytes()) == (["soldle-2026-06-10.zip"], first)
    assert made.stat().st_mode & 0o077 == 0
    with archive.read(made):
        pass


def test_only_the_oldest_daily_backups_and_unfinished_ones_are_deleted(folder, clock):
    daily.back_up()
    for name in ["before-the-upgrade.zip", ".soldle-2026-06-09.zip.x1y2.part"]:
        (folder / name).touch()
    for day in [11, 14]:
        clock(f"2026-06-{day} 00:30")
        daily.back_up()
    assert names(folder) == [
        "before-the-upgrade.zip",
        "soldle-2026-06-11.zip",
        "soldle-2026-06-14.zip",
    ]


def test_a_backup_that_another_node_is_writing_is_left_alone(folder):
    folder.mkdir()
    (unfinished := folder / ".soldle-2026-06-10.zip.x1y2.part").touch()
    daily.back_up()
    assert unfinished.exists()


def test_a_backup_that_fails_costs_no_earlier_one(folder, clock, settings, monkeypatch):
    def write(*_):
        raise OSError("No space left on device")

    settings.SOLDLE_BACKUPS_KEPT = 1
    daily.back_up()
    clock("2026-06-11 00:30")
    monkeypatch.setattr(archive, "write", write)
    with pytest.raises(OSError, match="No space"):
        daily.back_up()
    assert names(folder) == ["soldle-2026-06-10.zip"]
