"""The real Dockerfile, run with the settings of the manual's `docker run`."""

import contextlib
import os
import re
import shutil
import signal
from importlib.metadata import version

import psutil
import pytest

from tests.container.image import USER, Image
from tests.processes import wait_for
from tests.production import manual
from tests.production.browser import PASSWORD, Browser
from tests.production.players import DAYS
from tools.bench.processes import listens
from tools.ports import free_port


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    if os.geteuid():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("buildah's chroot needs root")
    image = Image(tmp_path_factory.mktemp("image"))
    try:
        image.build()
        yield image
    finally:
        shutil.rmtree(image.folder)  # it takes gigabytes


@contextlib.contextmanager
def serving(container, port, log):
    """Runs the site, and then stops it as an engine does: with SIGTERM to its first process."""
    with log.open("w") as output, container.start(stdout=output, stderr=output) as buildah:
        wait_for(lambda: listens(port) or buildah.poll() is not None, seconds=180)
        assert buildah.poll() is None, log.read_text()
        inside = psutil.Process(buildah.pid).children(recursive=True)
        server = next(each for each in inside if each.name() == "soldle")
        try:
            assert server.uids().effective == USER
            yield
        finally:
            server.send_signal(signal.SIGTERM)
            assert buildah.wait(10) == 0, log.read_text()


def test_one_container_is_a_whole_site_and_its_volume_keeps_a_game(image, tmp_path):
    port, volume, log = free_port(), tmp_path / "volume", tmp_path / "log"
    settings = dict(re.findall(r"--env (\w+)=(\S+)", manual.commands("For hosts")))
    assert settings.keys() >= {"SOLDLE_ADMIN_USERNAME", "SOLDLE_ADMIN_PASSWORD"}
    settings |= {"SOLDLE_ADMIN_PASSWORD": PASSWORD, "PORT": port}
    player = Browser(port)

    with image.container(volume, settings) as first:
        assert first.run("soldle", "--version").stdout.strip() == version("soldle")
        first.run("python", "-c", "import sentry_sdk")
        assert not first.is_healthy()
        with serving(first, port, log):
            wait_for(first.is_healthy)
            first.run("soldle", "set_puzzle", "classic", DAYS[0], "cynic")
            player.play(DAYS[0], "crane", "slate")
            wait_for(lambda: list(volume.glob("backups/*.zip")))
        assert "On a phone" not in log.read_text()

    with image.container(volume, settings) as second, serving(second, port, log):
        wait_for(second.is_healthy)
        assert player.games() == {DAYS[0]: ["crane", "slate"]}
        assert player.guess("cynic", date=DAYS[0], turn=2).status == 200
        assert [game["outcome"] for game in player.export()["games"]] == ["won"]
        admin = Browser(port).sign_in(settings["SOLDLE_ADMIN_USERNAME"])
        assert admin.get("/admin/").status == 200
    assert "ERROR" not in log.read_text()

    [restore] = re.findall(r"sh -c '(.*)' <backups/", (manual.ROOT / "docs/hosts.md").read_text())
    with image.container(tmp_path / "restored", {"PORT": port}) as third:
        with max(volume.glob("backups/*.zip")).open("rb") as backup:
            third.run("sh", "-c", restore, stdin=backup)
        with serving(third, port, log):
            wait_for(third.is_healthy)
            admin = Browser(port).sign_in(settings["SOLDLE_ADMIN_USERNAME"])
            assert admin.get("/admin/").status == 200
