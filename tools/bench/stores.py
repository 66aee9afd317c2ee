"""Private instances of PostgreSQL and Redis, with PostgreSQL's settings left at their defaults."""

import contextlib
import os
import pwd
import secrets
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tools.bench.processes import LOOPBACK, listens, need, run, running
from tools.ports import free_port

_PASSWORD = secrets.token_hex(16)


class Store(NamedTuple):
    url: str
    pid: int


def postgres_program(name: str) -> str:
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return need(name, os.pathsep.join([*os.get_exec_path(), *debian]))


def create_cluster(folder: Path) -> None:
    _make_own(folder)
    password = folder / "password"
    password.write_text(_PASSWORD)
    password.chmod(0o644)  # the folder keeps others out
    options = ["--username=soldle", "--auth=scram-sha-256", f"--pwfile={password}", "-EUTF8"]
    run([postgres_program("initdb"), *options, "--no-sync", "cluster"], **_as_owner(folder))


def copy_cluster(stopped: Path, folder: Path) -> None:
    _make_own(folder)
    run(["cp", "-Rp", stopped / "cluster", folder], **_as_owner(folder))


@contextlib.contextmanager
def postgres(folder: Path) -> Iterator[Store]:
    port = free_port()
    server = [postgres_program("postgres"), "-D", "cluster", "-h", LOOPBACK, "-p", port, "-k", ""]
    probe = [postgres_program("pg_isready"), "--quiet", "-h", LOOPBACK, "-p", str(port)]
    with running(
        server,
        log=folder / "postgres.log",
        is_ready=lambda: subprocess.run(probe, check=False).returncode == 0,
        **_as_owner(folder),
    ) as pid:
        yield Store(f"postgres://soldle:{_PASSWORD}@{LOOPBACK}:{port}/postgres", pid)


@contextlib.contextmanager
def redis(folder: Path) -> Iterator[Store]:
    port = free_port()
    server = [need("redis-server"), "--bind", LOOPBACK, "--port", port, "--save", ""]
    with running(
        server, log=folder / "redis.log", is_ready=lambda: listens(port), cwd=folder
    ) as pid:
        yield Store(f"redis://{LOOPBACK}:{port}/0", pid)


def _make_own(folder: Path) -> None:
    folder.mkdir(mode=0o700)
    if os.geteuid() == 0:
        shutil.chown(folder, "postgres")


def _as_owner(folder: Path) -> dict[str, Any]:
    """PostgreSQL refuses to run as root."""
    if os.geteuid():
        return {"cwd": folder}
    owner = pwd.getpwnam("postgres")
    return {"cwd": folder, "user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
