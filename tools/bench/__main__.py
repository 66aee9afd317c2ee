"""Measures Soldle's speed on private instances of PostgreSQL and Redis."""

import argparse
import os
import signal
import sys
import tempfile
import time
from pathlib import Path

import django

from tools.bench.processes import BenchError

GIVE_UP_SECONDS = 5400
SITE_VARIABLES = ("DJANGO_", "SOLDLE_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY")


def main() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM):
        signal.signal(stop, _unwind)
    signal.alarm(GIVE_UP_SECONDS)
    with tempfile.TemporaryDirectory(prefix="soldle-bench-") as name:
        _set_up_django(Path(name))
        try:
            _run(Path(name))
        except BenchError as error:
            sys.exit(f"bench: {error}")


def _set_up_django(folder: Path) -> None:
    """For this process, which seeds, and for the servers. None may reach a real site's data."""
    for name in [name for name in os.environ if name.startswith(SITE_VARIABLES)]:
        del os.environ[name]
    # A zone where it is about noon, so that no run meets midnight. Etc/ signs are reversed.
    zone = f"Etc/GMT{time.gmtime().tm_hour - 12:+}"
    os.environ.update(
        DJANGO_SETTINGS_MODULE="tools.bench.settings",
        SOLDLE_DATA_DIR=str(folder / "data"),
        SOLDLE_TIME_ZONE=zone,
        SOLDLE_GUESSES_PER_MINUTE="1000000",
        SOLDLE_GUESTS_PER_HOUR="1000000",
    )
    django.setup()


def _run(folder: Path) -> None:
    # These import models, so they wait for Django.
    from tools.bench import report
    from tools.bench.bench import Bench
    from tools.bench.sections import SECTIONS

    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--quick", action="store_true", help="small sizes, to check that it runs")
    parser.add_argument("--players", type=int, default=1000, help="how many race in `rooms`")
    parser.add_argument(
        "--against",
        metavar="FOLDER",
        type=lambda name: Path(name).resolve(),
        help="a checkout of another release, with its own .venv, for `visit` to compare with",
    )
    options = parser.parse_args()
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"no section is called {unknown[0]}; choose from {', '.join(SECTIONS)}")

    bench = Bench(folder, quick=options.quick, players=options.players, against=options.against)
    began = time.monotonic()
    report.heading(quick=bench.quick)
    for name in options.sections or SECTIONS:
        report.section(name, SECTIONS[name](bench), quick=bench.quick)
    print(f"\nFinished in {time.monotonic() - began:.0f} s.")


def _unwind(number: int, frame: object) -> None:
    """Leave by an exception, so that every server is stopped and the folder removed."""
    sys.exit(f"bench: stopped by {signal.Signals(number).name}.")


if __name__ == "__main__":
    main()
