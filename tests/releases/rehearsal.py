"""Upgrades a large site that an old release made, and checks that it reads as before.

    python -m tests.releases.rehearsal COMMIT [--games N] [--database URL]

The release is taken from git. Without the URL of an empty PostgreSQL database, it uses SQLite.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from tests.processes import Site
from tests.releases.keep import HERE

ROOT = HERE.parent.parent


class Release:
    def __init__(self, source, site, **variables):
        self.source, self.site, self.environment = source, site, site.environment | variables

    def run(self, *arguments):
        command = [sys.executable, "-m", "soldle", *arguments]
        subprocess.run(command, cwd=self.source, env=self.environment, check=True)

    def call(self, *call):
        """Calls a function of crowd.py inside the site."""
        file = self.site.folder / "call.json"
        file.write_text(json.dumps(call))
        crowd = f"__import__('runpy').run_path({str(HERE / 'crowd.py')!r})"
        self.run("shell", "-v0", "-c", f"{crowd}['answer']({str(file)!r})")
        return json.loads(file.read_text())


def rehearse(commit, games, database, folder):
    source = folder / "source"
    subprocess.run(["git", "clone", "-q", "--shared", "--no-checkout", ROOT, source], check=True)
    subprocess.run(["git", "checkout", "-q", commit], cwd=source, check=True)
    packages = folder / "packages"  # the old release's own, in the versions that it pinned
    install = ["-m", "pip", "install", "-q", "--target", packages, "-c", "constraints.txt", "."]
    subprocess.run([sys.executable, *install], cwd=source, check=True)
    variables = {"DATABASE_URL": database} if database else {}
    site = Site(folder / "data", SOLDLE_EXTRA_HOSTS="testserver", **variables)
    old, new = Release(source, site, PYTHONPATH=str(packages)), Release(ROOT, site)

    old.run("prepare")
    visitors = old.call("fill", games)
    reading = "read", old.call("columns"), visitors, datetime.now(UTC).isoformat()
    before = old.call(*reading)
    began = time.monotonic()
    new.run("prepare")
    seconds = time.monotonic() - began
    return before, new.call(*reading), seconds


def differences(before, after, path=""):
    """Keys that the later release has added are no difference."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before:
            yield from differences(before[key], after.get(key), f"{path}/{key}")
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        yield from differences(dict(enumerate(before)), dict(enumerate(after)), path)
    elif before != after:
        yield f"{path}: {before!r:.200} became {after!r:.200}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commit")
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--database")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        before, after, seconds = rehearse(**vars(options), folder=Path(folder))

    pages = [page for visitor in before["visitors"] for page in visitor["pages"].values()]
    assert {status for status, *_ in pages} == {200}
    print(
        f"Upgraded {before['tables']['games_game']['rows']:,} games in {seconds:.0f} s. Compared "
        f"{len(before['tables'])} tables, {len(before['sessions']):,} sessions, "
        f"{len(before['figures']):,} players' figures and {len(pages)} pages."
    )
    if found := list(differences(before, after)):
        sys.exit("\n".join([f"{len(found):,} differences:", *found[:30]]))
    print("Everything reads as before.")


if __name__ == "__main__":
    main()
