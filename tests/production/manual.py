"""Runs the commands that docs/hosts.md gives, as they are written there."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.production import postgres

ROOT = Path(__file__).parents[2]


def commands(heading):
    """The first shell block under the heading."""
    manual = (ROOT / "docs/hosts.md").read_text()
    return re.search(rf"(?ms)^#+ {heading}$.*?^```sh\n(.*?)^```", manual)[1]


def follow(heading, site):
    path = os.pathsep.join([str(Path(sys.executable).parent), postgres.PATH])
    result = subprocess.run(
        ["sh", "-ec", commands(heading)],
        cwd=site.folder.parent,
        env=site.environment | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout
