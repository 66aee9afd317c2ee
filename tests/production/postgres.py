"""A private PostgreSQL server, which a test may stop."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.processes import need, wait_for
from tools.ports import free_port

PASSWORD = "hunter2"
OWNER = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
DEBIAN = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
PATH = os.pathsep.join([*map(str, DEBIAN), os.environ["PATH"]])


class Postgres:
    def __init__(self, folder):
        self.port, self.process = free_port(), None
        self.options = {"cwd": folder, "user": OWNER, "stdout": subprocess.DEVNULL}
        setup = "--no-sync --auth=trust --username=soldle --encoding=UTF8 --locale=C data"
        subprocess.run([need("initdb", PATH), *setup.split()], check=True, **self.options)

    def url(self, name):
        return f"postgres://soldle:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def start(self):
        command = [need("postgres", PATH), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port)]
        # Only losing the machine needs fsync.
        command += ["-c", "unix_socket_directories=", "-c", "fsync=off"]
        self.process = subprocess.Popen(command, stderr=subprocess.STDOUT, **self.options)
        wait_for(self.answers)

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.wait(60)

    def answers(self):
        with contextlib.suppress(psycopg.OperationalError):
            return query(self.url("postgres"), "SELECT 1")

    def new_database(self, template="template1"):
        name = f"soldle_{uuid.uuid4().hex}"
        query(self.url("postgres"), f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)


def query(url, sql):
    with psycopg.connect(url, autocommit=True, connect_timeout=10) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None


@contextlib.contextmanager
def private_postgres():
    # Not under pytest's folder, which only its owner can enter.
    with tempfile.TemporaryDirectory(prefix="soldle-postgres-") as folder:
        if OWNER:
            shutil.chown(folder, OWNER)
        server = Postgres(folder)
        try:
            server.start()
            yield server
        finally:
            if server.process:
                server.stop()
