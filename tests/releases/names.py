"""The Python names that a release offers, and the calls that they take.

`python -m tests.releases.names VERSION` records them in tests/releases/offered/.
"""

import inspect
import json
import os
import pkgutil
import re
import sys
from pathlib import Path

import django

RECORDS = sorted((Path(__file__).parent / "offered").glob("*.json"))
MANUAL = Path(__file__).parents[2] / "docs"


def parameters(thing):
    """Each parameter's name and kind, and whether a call needs it. None for what takes no call."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    return [f"{each.name} {each.kind.name} {_need(each)}" for each in found]


def _need(parameter):
    is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return "optional" if is_variadic or parameter.default is not parameter.empty else "required"


def offered():
    """What earlier releases offered, and any name that the manual gives as `module:name`."""
    earlier = {name for record in RECORDS for name in json.loads(record.read_text())}
    manual = "".join(page.read_text() for page in MANUAL.glob("*.md"))
    return earlier | set(re.findall(r"`((?:accounts|games)[\w.]*:[\w.]+)`", manual))


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    lines = [
        f"{json.dumps(name)}: {json.dumps(parameters(pkgutil.resolve_name(name)))}"
        for name in sorted(offered())
    ]
    record = RECORDS[0].with_name(f"{sys.argv[1]}.json")
    record.write_text("{\n" + ",\n".join(lines) + "\n}\n")
