"""Settings for tests that start whole sites: the real ones, with less to prepare."""

from soldle.settings import *  # noqa: F403
from soldle.settings import BASE_DIR, SOLDLE_DATA_DIR

_english = SOLDLE_DATA_DIR / "bundled/en"
if not _english.exists():
    _english.mkdir(parents=True)
    for _name in ["language.toml", "list.toml", "answers.txt"]:
        (_english / _name).write_bytes((BASE_DIR / "fixtures/en" / _name).read_bytes())
SOLDLE_FIXTURE_DIRS = [_english.parent]
WHITENOISE_SKIP_COMPRESS_EXTENSIONS = ["css", "js", "md", "png", "svg", "txt"]
