"""One player's browser. It sends what the page's script sends, and trusts no reply unchecked."""

import gzip
import html
import re
import time
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPMessage
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings

from tools.bench.processes import LOOPBACK, BenchError

TIMEOUT_SECONDS = 60
TOKEN = 'name="csrfmiddlewaretoken"'
HEADERS = {
    "Accept": "*/*",
    "Accept-Encoding": "gzip",
    "Accept-Language": "en-GB,en;q=0.9",
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36",
}


class Reply(NamedTuple):
    text: str
    headers: HTTPMessage
    seconds: float


class Browser:
    def __init__(self, port: int, words: Sequence[str] = (), session: str | None = None) -> None:
        self.words = words
        """What it will guess, turn by turn."""
        self._connection = HTTPConnection(LOOPBACK, port, timeout=TIMEOUT_SECONDS)
        self._origin = f"http://{LOOPBACK}:{port}"
        self._cookies = {settings.SESSION_COOKIE_NAME: session} if session else {}
        self._page = self._action = self._seen = self._token = ""
        self._turn = 0

    def get(self, path: str) -> Reply:
        reply = self._send("GET", path, None, {"Accept": "text/html"})
        if TOKEN in reply.text:
            self._token = _attribute(reply.text, TOKEN, "value")
        return reply

    def ask(self, path: str) -> Reply:
        """A GET by htmx."""
        return self._send("GET", path, None, {"HX-Request": "true"})

    def download(self, path: str) -> Reply:
        """A GET for a script, a style sheet or a picture."""
        return self._send("GET", path, None, {})

    def tell(self, path: str, fields: Mapping[str, object]) -> Reply:
        """A POST by htmx that gets no content back."""
        own_token = {"csrfmiddlewaretoken": self._token}
        return self.post(path, {**fields, **own_token}, success=HTTPStatus.NO_CONTENT)

    def post(
        self,
        path: str,
        fields: dict[str, object],
        *,
        htmx: bool = True,
        success: HTTPStatus = HTTPStatus.OK,
        redirect: HTTPStatus = HTTPStatus.FOUND,
    ) -> Reply:
        """By htmx, or else as a plain form, which must answer with a redirect."""
        token = self._token
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Origin": self._origin,
            "Referer": self._origin + self._page,
        }
        body = urlencode({"csrfmiddlewaretoken": token} | fields).encode()
        if not htmx:
            return self._send("POST", path, body, headers, redirect)
        headers |= {
            "HX-Request": "true",
            "HX-Current-URL": self._origin + self._page,
            "HX-Target": "guess-form",
            "HX-Trigger": "guess-form",
        }
        return self._send("POST", path, body, headers, success)

    def open(self, path: str = "/") -> Reply:
        """Load a page whose game this player has not begun."""
        reply = self.get(path)
        self._page, self._action = path, _attribute(reply.text, 'id="guess-form"', "action")
        self._read_turn(reply, expected=0)
        return reply

    def guess(self) -> Reply:
        """Play the next word, which must be taken as a new turn."""
        reply = self.post(self._action, self._next_guess())
        self._read_turn(reply, expected=self._turn + 1)
        return reply

    def win(self) -> Reply:
        reply = self.guess()
        if _attribute(reply.text, 'id="result"', "data-outcome") != "won":
            raise BenchError("The answer did not win the game.")
        return reply

    def visit(self, path: str = "/") -> list[Reply]:
        """Connect, load the page, play every word to a win, and leave."""
        replies = [self.open(path), *(self.guess() for _ in self.words[:-1]), self.win()]
        self.close()
        return replies

    def floor(self) -> Reply:
        """Send the next guess to the floor view instead."""
        reply = self.post("/floor/", self._next_guess())
        if "Cookie" in reply.headers.get("Vary", ""):
            raise BenchError("A middleware read the session, which makes the floor too dear.")
        return reply

    def sign_up(self, username: str) -> None:
        path, password = "/accounts/signup/", "seven tall herons wading"
        self.get(path)
        fields: dict[str, object] = {"password1": password, "password2": password}
        self.post(path, fields | {"username": username}, htmx=False)
        self.get("/accounts/")  # a guest would be redirected
        self.close()

    def join_set(self, invite: str, name: str) -> str:
        """Take a new place in a word set, and return the address of its first word."""
        self.get(invite)
        self.post(invite, {"nickname": name}, htmx=False, redirect=HTTPStatus.SEE_OTHER)
        return str(self._send("GET", invite, None, {}, HTTPStatus.FOUND).headers["Location"])

    def close(self) -> None:
        self._connection.close()

    def _next_guess(self) -> dict[str, object]:
        word = self.words[self._turn]
        return {"turn": self._turn, "tz": settings.TIME_ZONE, "guess": word, "seen": self._seen}

    def _read_turn(self, reply: Reply, *, expected: int) -> None:
        self._turn = int(_attribute(reply.text, 'name="turn"', "value"))
        self._seen = _attribute(reply.text, 'name="turn"', "data-seen")
        if self._turn != expected:
            raise BenchError(f"The game is at turn {self._turn}, not {expected}.")

    def _send(
        self,
        method: str,
        path: str,
        body: bytes | None,
        headers: dict[str, str],
        expected: HTTPStatus = HTTPStatus.OK,
    ) -> Reply:
        if self._cookies:
            headers["Cookie"] = "; ".join(map("=".join, self._cookies.items()))
        began = time.perf_counter()
        try:
            self._connection.request(method, path, body, HEADERS | headers)
            response = self._connection.getresponse()
            content = response.read()
        except (OSError, HTTPException) as error:
            raise BenchError(f"{method} {path} failed: {error!r}") from None
        seconds = time.perf_counter() - began
        if response.status != expected:
            raise BenchError(f"{method} {path} answered {response.status}, not {expected.value}.")
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self._cookies[name] = value
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        return Reply(content.decode(errors="replace"), response.headers, seconds)


def _attribute(text: str, marker: str, name: str) -> str:
    """From the tag that holds `marker`. A parser would take the cores that the server needs."""
    if (at := text.find(marker)) >= 0:
        tag = text[text.rfind("<", 0, at) : text.find(">", at)]
        if found := re.search(rf'\s{name}="([^"]*)"', tag):
            return html.unescape(found[1])
    raise BenchError(f"The reply has no tag with {marker} and {name}: {text[:300]}")
