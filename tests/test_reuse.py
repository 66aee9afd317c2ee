import pytest

from tests.reuse import copy_or_make


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source").write_text("first")
    return tmp_path / "source"


@pytest.fixture
def run(tmp_path_factory, source):
    """A run that would make a file with this text. Returns the text that it ends up with."""
    store = tmp_path_factory.mktemp("store")

    def run(text):
        file = tmp_path_factory.mktemp("run") / "file"
        copy_or_make(file.parent, lambda: file.write_text(text), [source], store)
        return file.read_text()

    return run


def test_what_was_made_is_used_again_until_a_source_changes(run, source):
    assert [run("one"), run("two")] == ["one", "one"]
    source.write_text("second")
    assert [run("three"), run("four")] == ["three", "three"]


def test_a_run_that_fails_keeps_nothing(run):
    with pytest.raises(TypeError):
        run(None)
    assert run("one") == "one"
