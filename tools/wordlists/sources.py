"""Fetch pinned packages through the system's own package clients, and verify them."""

import hashlib
import shutil
import subprocess
import tempfile
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path


class SourceError(Exception):
    """A source could not be fetched, or is not the pinned one."""


@dataclass(frozen=True)
class Package(ABC):
    name: str
    version: str
    sha256: str

    @abstractmethod
    def download_command(self) -> list[str]:
        """A command that leaves the archive, and nothing else, in the working directory."""

    @abstractmethod
    def unpack_command(self, archive: Path) -> list[str]:
        """A command that unpacks the archive into the working directory."""

    def fetch(self, cache: Path) -> Path:
        """Return the folder of the unpacked package, downloading it on first use."""
        folder = cache.resolve() / f"{self.name}-{self.sha256[:12]}"
        if folder.is_dir():
            return folder
        cache.mkdir(parents=True, exist_ok=True)
        # Renamed into place last, so an interrupted fetch never looks complete.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            _run(self.download_command(), Path(scratch))
            (archive,) = Path(scratch).iterdir()
            self._verify(archive)
            unpacked = Path(scratch) / "unpacked"
            unpacked.mkdir()
            _run(self.unpack_command(archive), unpacked)
            unpacked.rename(folder)
        return folder

    def _verify(self, archive: Path) -> None:
        found = hashlib.sha256(archive.read_bytes()).hexdigest()
        if found != self.sha256:
            raise SourceError(f"{archive.name} has SHA-256 {found}, expected {self.sha256}.")


class DebianPackage(Package):
    def download_command(self) -> list[str]:
        return ["apt-get", "download", f"{self.name}={self.version}"]

    def unpack_command(self, archive: Path) -> list[str]:
        return ["dpkg-deb", "--extract", str(archive), "."]


class NpmPackage(Package):
    def download_command(self) -> list[str]:
        return ["npm", "pack", f"{self.name}@{self.version}"]

    def unpack_command(self, archive: Path) -> list[str]:
        return ["tar", "--extract", "--gzip", "--strip-components=1", "--file", str(archive)]


def _run(command: list[str], folder: Path) -> None:
    if shutil.which(command[0]) is None:
        raise SourceError(f"Fetching the sources needs `{command[0]}`, which is not installed.")
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise SourceError(f"`{' '.join(command)}` failed:\n{result.stderr.strip()}")
