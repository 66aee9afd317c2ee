"""Ports for the servers that tests and tools start."""

import contextlib
import itertools
import os
import socket

# Below the range that systems draw from for outgoing connections, one of which could otherwise take
# a port before its server has started. Each of pytest's workers has a block of its own.
FIRST, BLOCK, BLOCKS = 20_000, 500, 24
_worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_start = FIRST + _worker % BLOCKS * BLOCK
_ports = itertools.cycle(range(_start, _start + BLOCK))


def free_port() -> int:
    for port in itertools.islice(_ports, BLOCK):
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError(f"No port from {_start} to {_start + BLOCK - 1} is free.")
