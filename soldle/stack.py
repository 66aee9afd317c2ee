"""`python -m soldle.stack FILES ARGUMENT…` runs Honcho with the settings in .env files.

Honcho's own reader cuts a value at `#` and skips `export` lines, and `dotenv run` expands `${…}`.
"""

import contextlib
import os
import re
import shlex
import sys
from pathlib import Path

from dotenv.parser import parse_stream
from honcho.command import main as honcho


def read(path: Path) -> dict[str, str]:
    """A .env file's settings. Exits at a malformed line, or the site would start without it."""
    settings = {}
    with path.open(encoding="utf-8-sig") as file:
        for line in parse_stream(file):
            if line.key and line.value is not None:
                settings[line.key] = line.value
            elif line.key or line.error:
                text = line.original.string  # which starts with any blank lines before it
                number = line.original.line + text.removesuffix(text.lstrip()).count("\n")
                sys.exit(f"soldle: {path}, line {number}: write NAME=value, and close any quote.")
    return settings


def _keep_cut_key(path: Path) -> None:
    """Add the key as release 0.1.0 read it to SECRET_KEY_FALLBACKS, so that its sessions last.

    That release read an unquoted value by the shell's rules, which end it at `#`.
    """
    keys = re.findall(r"(?m)^SECRET_KEY=([^'\"\n].*)", path.read_text("utf-8-sig"))
    with contextlib.suppress(ValueError):  # an unclosed quote, with which 0.1.0 did not start
        cut = "".join(shlex.shlex(keys[-1], posix=True)) if keys else ""
        cut = cut.replace(r"\n", "\n").replace(r"\t", "\t")
        if cut and cut != os.environ["SECRET_KEY"]:
            fallbacks = [os.environ.get("SECRET_KEY_FALLBACKS", ""), cut]
            os.environ["SECRET_KEY_FALLBACKS"] = ",".join(fallbacks)
            print(
                f"soldle: release 0.1.0 cut {path}'s SECRET_KEY short, so that form is accepted "
                "too. On a new site, or once your guests have been back, put the key in quotes.",
                file=sys.stderr,
            )


def main(files: str, *arguments: str) -> None:
    for path in map(Path, files.split(",")):
        if path.is_file():
            os.environ.update(read(path))
            _keep_cut_key(path)
    honcho(["--env", os.devnull, *arguments])


if __name__ == "__main__":
    main(*sys.argv[1:])
