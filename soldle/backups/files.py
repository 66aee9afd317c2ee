"""The data folder's part of a backup: the keys, and the folders that an operator fills."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from django.conf import settings

KEY, FALLBACKS = "secret-key", "secret-key-fallbacks"
FOLDERS = ("fixtures", "locale", "templates")


def keys_in_use() -> dict[str, str]:
    """The secret keys by file name, whether they came from files or from the environment."""
    keys = {KEY: settings.SECRET_KEY, FALLBACKS: "\n".join(settings.SECRET_KEY_FALLBACKS)}
    return {name: text for name, text in keys.items() if text}


def added() -> Iterator[str]:
    """The paths of the operator's own files, relative to the data folder. Links are followed."""
    for name in FOLDERS:
        if (folder := settings.SOLDLE_DATA_DIR / name).exists():
            for path in _files_in(folder):
                yield path.relative_to(settings.SOLDLE_DATA_DIR).as_posix()


def _files_in(folder: Path) -> Iterator[Path]:
    """Every file under a folder. Unlike `rglob`, this raises on a folder that it cannot read."""
    for path in sorted(folder.iterdir()):
        if path.is_dir():
            yield from _files_in(path)
        elif path.is_file():
            yield path


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yield a private temporary file, and move it to `path` once it is fully written."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
