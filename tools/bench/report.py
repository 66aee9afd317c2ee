"""Prints the figures, and what they were measured on."""

import os
import platform
import re
import time
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import psutil

from tools.bench.processes import need, run
from tools.bench.stores import postgres_program

VERDICTS = {True: "met", False: "MISSED", None: ""}


class Row(NamedTuple):
    work: str
    figure: str
    target: str = ""
    is_met: bool | None = None
    detail: str = ""


def heading(*, quick: bool) -> None:
    memory = psutil.virtual_memory().total / 2**30
    print(f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GiB; {platform.platform()}")
    software = {
        "Python": platform.python_version(),
        "Django": version("django"),
        "Granian": version("granian"),
        "PostgreSQL": _version(postgres_program("postgres")),
        "Redis": _version(need("redis-server")),
    }
    print(", ".join(map(" ".join, software.items())))
    print(f"Load average at the start: {os.getloadavg()[0]:.1f}")
    print("CPU is the server's, PostgreSQL's and Redis's together. A ratio is the median round's.")
    if quick:
        print("QUICK RUN: small sizes, to check the benchmark. Do not quote these figures.")


def section(name: str, rows: Iterable[Row], *, quick: bool) -> None:
    began = time.monotonic()
    print(f"\n{name}{' (QUICK: small sizes)' if quick else ''}", flush=True)
    for work, figure, target, is_met, detail in rows:
        line = f"  {work:<54} {figure:<14} {target:<9} {VERDICTS[is_met]:<7} {detail}"
        print(line.rstrip(), flush=True)
    print(f"  ({time.monotonic() - began:.0f} s)", flush=True)


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", listing.read_text()) if listing.exists() else None
    return named[1] if named else platform.processor() or platform.machine()


def _version(program: str) -> str:
    found = re.search(r"\d+(\.\d+)+", run([program, "--version"]))
    return found[0] if found else "unknown"
