import os
import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections
from django.urls import get_resolver
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.common import AbstractServer

from accounts.models import User
from soldle.server import capacity, scheduler, worker
from soldle.server.addresses import free_address, reachable_hosts

# Also how long an idle connection is kept, which must be longer than in deploy/nginx.conf.
HEADER_SECONDS = 30
HEADER_BYTES = 64 * 1024


class Command(BaseCommand):
    help = "Prepare the site, then run the production web server."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="use 0.0.0.0 to let other devices connect"
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, help="default: one per core, up to 8")

    def handle(self, *args: Any, host: str, port: int, workers: int | None, **options: Any) -> None:
        if workers is not None and workers < 1:
            raise CommandError("--workers must be 1 or more.")
        try:
            address = free_address(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None
        call_command("prepare", verbosity=options["verbosity"], stdout=self.stdout)
        hosts = reachable_hosts(host)
        if not settings.SOLDLE_URL:
            _allow([host, *hosts])
        self.announce([f"http://{name}:{port}/" for name in hosts])

        get_resolver().url_patterns  # noqa: B018 (workers then share the imported views)
        connections.close_all()  # a connection must not be shared across a fork
        # A spawned worker (macOS, Windows) would import from the working folder as it starts.
        os.environ["PYTHONSAFEPATH"] = "1"
        if not settings.REDIS_URL:
            scheduler.start()
        server = Granian(
            "soldle.asgi:application",
            address=address,
            port=port,
            interface=Interfaces.ASGINL,
            # With HTTP/2 on offer, a client that sends nothing at all is never timed out.
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(
                header_read_timeout=HEADER_SECONDS * 1000, max_buffer_size=HEADER_BYTES
            ),
            backpressure=capacity.make_room_for_connections(),
            websockets=False,
            workers=workers or capacity.workers(),
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
            log_dictconfig={"loggers": {}},  # so that it logs through Django's handlers
        )
        _stop_on_hangup(server)
        server.serve(target_loader=worker.load)

    def announce(self, urls: list[str]) -> None:
        self.stdout.write(f"Soldle is at {urls[0]}")
        if settings.SOLDLE_URL:
            self.stdout.write(f"Its public address is {settings.SOLDLE_URL}/")
        elif "container" not in os.environ:  # whose addresses no phone can reach
            for url in urls[1:]:
                self.stdout.write(f"On a phone on the same network, open {url}")
        if not User.objects.filter(is_superuser=True, is_active=True).exists():
            self.stdout.write(f"To create an admin for /admin/, run: {_program()} createsuperuser")
        self.stdout.flush()


def _stop_on_hangup(server: AbstractServer[Any]) -> None:
    """Stop when the terminal closes, except under `nohup`. Granian would only reload."""
    if sys.platform != "win32":
        is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        handler = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))


def _program() -> str:
    """The command that started this program, since `make run` leaves `soldle` off the PATH."""
    return sys.argv[0] if Path(sys.argv[0]).name == "soldle" else "soldle"


def _allow(hosts: list[str]) -> None:
    """Add to ALLOWED_HOSTS, and to the environment for spawned workers (macOS, Windows)."""
    settings.ALLOWED_HOSTS += hosts
    os.environ["SOLDLE_EXTRA_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)
