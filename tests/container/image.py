"""Builds the Dockerfile and runs it with buildah, which needs root but no container engine."""

import contextlib
import json
import os
import subprocess
from pathlib import Path

from tests.processes import need, running

ROOT = Path(__file__).parents[2]
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
USER = 10001


class Image:
    def __init__(self, folder):
        self.folder = folder
        storage = ["--root", folder / "storage", "--runroot", folder / "run"]
        self.command = [need("buildah"), *storage, "--storage-driver", "vfs"]
        self.environment = os.environ | {"BUILDAH_ISOLATION": "chroot", "BUILDAH_FORMAT": "docker"}

    def buildah(self, *arguments, check=True, stdin=None):
        command = [*map(str, [*self.command, *arguments])]
        done = subprocess.run(
            command, env=self.environment, stdin=stdin, capture_output=True, text=True, timeout=900
        )
        assert not (check and done.returncode), done.stdout[-2000:] + done.stderr[-2000:]
        return done

    def build(self):
        base = f"python:3.11-slim=docker-image://{self.build_base()}"
        self.buildah("build", "--pull-never", "--build-context", base, "--tag", "soldle", ROOT)
        self.config = json.loads(self.buildah("inspect", "soldle").stdout)["Docker"]["config"]

    def build_base(self):
        """Debian 12 and its Python 3.11 stand in for the base image, so no registry is needed."""
        files = self.folder / "debian"
        packages = "--include=python3-venv,python-is-python3,ca-certificates"
        command = [need("debootstrap"), "--variant=minbase", packages, "bookworm", files]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, timeout=900)
        base = self.buildah("from", "scratch").stdout.strip()
        self.buildah("copy", base, files, "/")
        self.buildah("copy", base, CERTIFICATES, CERTIFICATES)  # pip trusts what this machine does
        self.buildah("config", "--env", f"PIP_CERT={CERTIFICATES}", base)
        self.buildah("config", "--env", "PATH=/usr/sbin:/usr/bin", base)
        self.buildah("commit", "--rm", base, "localhost/base")
        return "localhost/base"

    @contextlib.contextmanager
    def container(self, volume, settings):
        """A new container, with a folder as its volume. It is removed when the block ends."""
        name = self.buildah("from", "--pull-never", "soldle").stdout.strip()
        [mount_point] = self.config["Volumes"]
        # buildah would cover our folder with an empty volume of its own.
        self.buildah("config", "--volume", f"{mount_point}-", name)
        volume.mkdir(exist_ok=True)
        os.chown(volume, USER, USER)  # as an engine does with a new volume
        options = [f"--volume={volume}:{mount_point}"]
        options += [f"--env={key}={value}" for key, value in settings.items()]
        try:
            yield Container(self, ["run", *options, name, "--"])
        finally:
            self.buildah("rm", name)


class Container:
    def __init__(self, image, arguments):
        self.image, self.arguments = image, arguments

    def run(self, *command, **options):
        return self.image.buildah(*self.arguments, *command, **options)

    def start(self, **options):
        """Run the image's own command."""
        image = self.image
        command = [*image.command, *self.arguments, *image.config["Cmd"]]
        return running(*command, env=image.environment, **options)

    def is_healthy(self):
        _, check = self.image.config["Healthcheck"]["Test"]
        return self.run("sh", "-c", check, check=False).returncode == 0
