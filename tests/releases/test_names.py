import json
import pkgutil
from operator import attrgetter

import pytest

import games
from games.old_paths import MOVED
from tests.releases.names import RECORDS, offered, parameters


def takes_the_same_calls(then, now):
    """Parameters may be added at the end, if they are optional."""
    if then is None:
        return True
    return now[: len(then)] == then and all(each.endswith("optional") for each in now[len(then) :])


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_every_offered_name_is_where_it_was_and_takes_the_same_calls(record):
    then = json.loads(record.read_text())
    assert "games.play:guess" in then
    now = {name: parameters(pkgutil.resolve_name(name)) for name in then}
    assert [name for name in then if not takes_the_same_calls(then[name], now[name])] == []


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_an_old_path_is_the_moved_module_itself(old, new):
    assert pkgutil.resolve_name(old) is pkgutil.resolve_name(new)
    assert attrgetter(old.removeprefix("games."))(games).__name__ == new


def test_every_name_that_the_manual_offers_exists():
    assert all(pkgutil.resolve_name(name) is not None for name in offered())


def test_the_first_release_has_its_names_recorded():
    assert RECORDS[0].stem == "0.1.0"
