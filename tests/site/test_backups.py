"""The commands on SQLite. tests/production has them on PostgreSQL, and during play."""

import contextlib
import io
import json
import random
import sqlite3
import stat
import zipfile

import pytest
from django.core.management import CommandError

from accounts.models import Player, User
from games import housekeeping, schedule
from games.models import Word
from games.words import bundles, editors
from soldle.backups import archive, files, occupancy, saving, snapshots
from tests.lists import make_list
from tests.processes import TINY_SITE, Site, contents
from tests.releases.keep import HERE, site_in
from tests.releases.test_kept import VERSIONS, assert_reads_back


@pytest.fixture
def data(settings, tmp_path):
    settings.SOLDLE_DATA_DIR = tmp_path / "data"
    (settings.SOLDLE_DATA_DIR / "templates").mkdir(parents=True)
    return settings.SOLDLE_DATA_DIR


@pytest.fixture
def backup(transactional_db, data, tmp_path):
    Player.objects.create()
    saving.save(tmp_path / "backup")
    return tmp_path / "backup"


def rewrite(path, added=None, **changes):
    """As if the backup had been written with this in its manifest, and these members too."""
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w") as new:
        members = {name: old.read(name) for name in old.namelist()} | (added or {})
        members[archive.MANIFEST] = json.dumps(json.loads(members[archive.MANIFEST]) | changes)
        for name, content in members.items():
            new.writestr(name, content)


def refusal(path):
    with pytest.raises(CommandError) as error, archive.read(path):
        pass
    return str(error.value)


def test_a_file_is_private_from_its_first_byte(tmp_path):
    (tmp_path / "backup").touch(0o644)
    with files.replacing(tmp_path / "backup"):
        [draft] = tmp_path.glob(".backup*")
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
    assert stat.S_IMODE((tmp_path / "backup").stat().st_mode) == 0o600


def test_a_backup_that_fails_leaves_the_last_one_and_nothing_else(backup, tmp_path, monkeypatch):
    def rows(snapshot, table):
        raise OSError("No space left on device")

    before = contents(tmp_path)
    monkeypatch.setattr(snapshots.Snapshot, "rows", rows)
    with pytest.raises(OSError, match="No space"):
        saving.save(backup)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("secret-key", "part of the site"),
        ("templates/backup", "part of the site"),
        ("templates", "not a file"),
        ("nowhere/backup", "no folder"),
    ],
)
def test_a_backup_is_not_written_where_it_would_do_harm(data, name, reason):
    with pytest.raises(CommandError, match=reason):
        saving.save(data / name)


def test_a_cut_or_changed_file_is_refused(backup):
    whole, chance = backup.read_bytes(), random.Random(0)
    with zipfile.ZipFile(backup) as zipped:
        member = zipped.getinfo("tables/auth_permission.jsonl")
    in_a_table = member.header_offset + member.compress_size // 2
    damaged = [whole[:length] for length in [len(whole) - 1, *chance.sample(range(50, 4000), 5)]]
    for place in [100, in_a_table, whole.rindex(b"accounts_player")]:
        damaged.append(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
    for content in damaged:
        backup.write_bytes(content)
        assert "damaged or incomplete" in refusal(backup)


@pytest.mark.parametrize("content", [b"", b"SQLite format 3\0" * 9, b"PK\5\6" + bytes(18)])
def test_something_else_is_called_no_backup(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    assert "not a file that `soldle backup` made" in refusal(tmp_path / "file")


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({"release": "10.0.0"}, "10.0.0"),
        ({"format": 2, "release": "0.0.9"}, "0.0.9"),
        ({"migrations": [["games", "9999_later"]]}, "games.9999_later"),
    ],
)
def test_a_newer_release_is_refused_by_name(backup, changes, name):
    rewrite(backup, **changes)
    assert "newer Soldle" in refusal(backup)
    assert name in refusal(backup)


def test_a_backup_from_edited_migrations_is_not_called_damaged(backup):
    with archive.read(backup) as whole:
        tables = whole.tables
    tables["accounts_player"]["columns"].append("shoe_size")
    rewrite(backup, tables=tables)
    assert "made accounts_player differently" in refusal(backup)


@pytest.mark.parametrize("name", ["fixtures/../../out", "/out", "soldle.sqlite3", "templates"])
def test_a_backup_may_hold_only_the_keys_and_the_two_folders(backup, name):
    rewrite(backup, {f"files/{name}": ""}, files=["secret-key", name])
    assert "damaged" in refusal(backup)


@pytest.mark.parametrize(
    ("use", "found"),
    [
        (lambda edition: None, None),
        (lambda edition: Player.objects.create(), "players"),
        (lambda edition: User.objects.create_user("admin"), "accounts"),
        (lambda edition: make_list("lesson", ["crane"]), "word lists of its own"),
        (lambda edition: Word.objects.filter(key="spain").update(clue="Sun"), "edited words"),
        (lambda edition: Word.objects.filter(key="spain").delete(), "edited words"),
        (
            lambda edition: schedule.pin(edition, edition.first_date, ["Spain"]),
            "daily words set by hand",
        ),
    ],
)
def test_a_started_site_has_no_data_until_someone_plays_or_edits(db, settings, use, found):
    bundles.load(bundles.Bundle(settings.BASE_DIR / "fixtures/countries"))
    editors.create_group()
    housekeeping.deal_days()
    use(Word.objects.first().word_list.editions.get())
    assert occupancy.own_data() == found


@pytest.mark.processes
def test_a_restore_brings_the_keys_and_folders_once_and_then_refuses(tmp_path):
    keys = {"SECRET_KEY": "current", "SECRET_KEY_FALLBACKS": "older,oldest"}
    old = Site(tmp_path / "old", DJANGO_SETTINGS_MODULE=TINY_SITE, **keys)
    new = Site(tmp_path / "new", DJANGO_SETTINGS_MODULE=TINY_SITE, SECRET_KEY="another")
    old.run("migrate")
    old.ask("Player.objects.create()")
    old.ask("Language.objects.create(code='cy', name='Cymraeg', letters='a ch ll')")
    for site, text in [(old, "theirs"), (new, "ours")]:
        (site.folder / "templates/play").mkdir(parents=True, exist_ok=True)
        (site.folder / "templates/play/né.html").write_text(text)
    old.run("backup", tmp_path / "backup")

    assert "Move it somewhere else" in new.run("restore", tmp_path / "backup", check=False).stderr
    assert not (new.folder / "secret-key").exists()
    (new.folder / "templates/play/né.html").unlink()
    assert "SECRET_KEY is set, and overrides" in new.run("restore", tmp_path / "backup").stderr
    assert (new.folder / "templates/play/né.html").read_text() == "theirs"
    assert stat.S_IMODE((new.folder / "secret-key").stat().st_mode) == 0o600
    assert new.ask("len(WordList(language='cy').alphabet.fold('llach'))") == "3"
    del new.environment["SECRET_KEY"]
    script = "from django.conf import settings as s; print(s.SECRET_KEY, *s.SECRET_KEY_FALLBACKS)"
    assert new.run("shell", "-v0", "-c", script).stdout == "current older oldest\n"

    before = contents(new.folder)
    [line] = new.run("restore", tmp_path / "backup", check=False).stderr.splitlines()
    assert "already has data (players)" in line
    assert contents(new.folder) == before


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.processes
def test_a_backup_of_each_release_restores_into_this_one(tmp_path, version):
    old, new = site_in(tmp_path), site_in(tmp_path / "new")
    with contextlib.closing(sqlite3.connect(tmp_path / "soldle.sqlite3")) as database:
        database.executescript((HERE / version / "database.sql").read_text("utf-8"))
        database.executescript("UPDATE sqlite_sequence SET seq = 50 WHERE name = 'accounts_player'")
    assert old.run("backup", tmp_path / "backup").stderr == ""
    new.run("prepare")  # so its tables are newer than the backup's

    assert new.run("restore", tmp_path / "backup").stderr == ""

    assert_reads_back(new, version)
    assert new.ask("Player.objects.create().pk") == "51"
    old.environment["SECRET_KEY"] = "not the site's"
    assert "guests would lose their games" in old.run("backup", tmp_path / "backup").stderr
