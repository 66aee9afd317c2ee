"""Installs Soldle from a wheel and from git into clean environments, and plays a guess on each."""

import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from tools.ports import free_port

ROOT = Path(__file__).resolve().parent.parent
GIVE_UP_SECONDS = 120
FRONT_PAGE = """
from django.test import Client
admin = Client(SERVER_NAME="127.0.0.1")
admin.force_login(User.objects.create_superuser("admin"))
print(admin.get("/admin/").content)
"""


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="soldle-wheel-") as name:
        folder = Path(name)
        # `build` makes the wheel from the sdist, so this proves both.
        run(sys.executable, "-m", "build", "--quiet", "--outdir", folder / "dist", ROOT)
        sources = {"wheel": str(next(folder.glob("dist/*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        for label, source in sources.items():
            home = folder / label
            run(sys.executable, "-m", "venv", home)
            run(home / "bin/pip", "install", "--quiet", "-c", ROOT / "constraints.txt", source)
            first, later = serve_and_play(home), serve_and_play(home)
            check_templates(home)
            print(f"From {label}: first start {first:.1f} s, later start {later:.1f} s")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def environment(home: Path) -> dict[str, str]:
    return {"PATH": os.defpath, "SOLDLE_DATA_DIR": str(home / "data")}


def check_templates(home: Path) -> None:
    """One that extends its namesake, as the admin's front page does, must be found only once."""
    command: list[str | Path] = [home / "bin/soldle", "shell", "-v0", "-c", FRONT_PAGE]
    page = subprocess.check_output(command, cwd=home, env=environment(home))
    if page.count(b"Make a daily game") != 1:
        sys.exit("The installed admin's front page is not the checkout's.")


def serve_and_play(home: Path) -> float:
    """Seconds from starting `soldle serve` to the first page."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    started = time.monotonic()
    server = subprocess.Popen(
        [home / "bin/soldle", "serve", "--port", str(port)], cwd=home, env=environment(home)
    )
    try:
        while not answers(url):
            if server.poll() is not None or time.monotonic() - started > GIVE_UP_SECONDS:
                sys.exit("soldle serve did not start.")
            time.sleep(0.05)
        seconds = time.monotonic() - started
        play(url)
        return seconds
    finally:
        server.terminate()
        server.wait()


def answers(url: str) -> bool:
    try:
        return b"<soldle-game" in fetch(url)
    except OSError:
        return False


def play(url: str) -> None:
    script = fetch(url).decode().partition('<script type="module" src="')[2].partition('"')[0]
    marks = json.loads(fetch(f"{url}/checkword", b'{"word": "crane"}'))
    if len(marks) != 5 or b"import" not in fetch(url + script):
        sys.exit("The installed game does not play.")
    if "openapi" not in json.loads(fetch(f"{url}/api/openapi.json")):
        sys.exit("The installed game lacks its API's description.")
    if b"How to play" in fetch(f"{url}/play/ja/", language="ja"):
        sys.exit("The installed game lacks its compiled translations.")


def fetch(url: str, body: bytes | None = None, language: str = "en") -> bytes:
    headers = {"Content-Type": "application/json", "Accept-Language": language}
    request = urllib.request.Request(url, body, headers)
    with urllib.request.urlopen(request, timeout=10) as response:
        content: bytes = response.read()
    return content


if __name__ == "__main__":
    main()
