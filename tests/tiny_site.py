"""Settings for tests that start whole sites: the real ones, with less to prepare."""

from soldle.settings import *  # noqa: F403
from soldle.settings import BASE_DIR, SOLDLE_DATA_DIR

_source, _copy = BASE_DIR / "fixtures", SOLDLE_DATA_DIR / "bundled"
if not _copy.exists():
    for _file in [
        *_source.glob("*/language.toml"),
        _source / "en/list.toml",
        _source / "en/answers.txt",
    ]:
        (_copy / _file.parent.name).mkdir(parents=True, exist_ok=True)
        (_copy / _file.relative_to(_source)).write_bytes(_file.read_bytes())
SOLDLE_FIXTURE_DIRS = [_copy]
WHITENOISE_SKIP_COMPRESS_EXTENSIONS = ["css", "js", "md", "png", "svg", "txt"]
