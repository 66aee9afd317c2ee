import re
from copy import deepcopy
from functools import lru_cache

from bs4 import BeautifulSoup
from django.test import Client

MARKS = {"correct": "G", "present": "Y", "absent": "-"}
GUESS_FORM = re.compile(r'<form\s+id="guess-form".*?</form>', re.DOTALL)
CSRF_TOKEN = re.compile(r'(?<=name="csrfmiddlewaretoken" value=")[A-Za-z0-9]{64}(?=")')


def parse(response):
    return _parsed(response.content)


@lru_cache(maxsize=4)
def _parsed(content):
    """A test often reads one page several times. None may change what it is given."""
    return BeautifulSoup(content, "html.parser")


def text(response, selector):
    return parse(response).select_one(selector).get_text().strip()


def markup(response):
    """Without CSRF tokens, whose random letters now and then spell a word that a test looks for."""
    return CSRF_TOKEN.sub("", response.text)


def leaks(words, *responses):
    """Each place, with what surrounds it, where these replies hold one of the words in any case:
    in a header, in the markup, or spelt out on tiles."""
    places = []
    for response in responses:
        without_gaps = re.sub(r"<[^>]*>|\s", "", markup(response))
        sent = f"{response.headers} {markup(response)} {without_gaps}"
        for word in words:
            for found in re.finditer(re.escape(word), sent, re.IGNORECASE):
                places.append(sent[max(found.start() - 40, 0) : found.end() + 40])
    return places


def board(response):
    """The marked rows, such as ["crane G-Y--"]."""
    rows = [row.select("[state]") for row in parse(response).select("soldle-row[id]")]
    return [
        "".join(tile.text for tile in row) + " " + "".join(MARKS[tile["state"]] for tile in row)
        for row in rows
        if row
    ]


def figures(response):
    """The scoreboard's four."""
    cells = parse(response).select("[data-stat]:not([data-stat=freezes])")
    return {cell["data-stat"]: int(cell.text) for cell in cells}


def fields_of(form):
    """What a browser would send of a form as it is drawn, before any button is pressed."""
    fields = {}
    for field in form.select("input[name], select[name], textarea[name]"):
        kind = field.get("type")
        if field.name == "select":
            chosen = field.select_one("option[selected]") or field.find("option")
            if chosen and not field.has_attr("multiple"):
                fields[field["name"]] = chosen["value"]
        elif kind in ("checkbox", "radio"):
            if field.has_attr("checked"):
                fields[field["name"]] = field.get("value", "on")
        elif kind not in ("submit", "file"):
            fields[field["name"]] = field.get("value", field.text.strip())
    return fields


def guess_form(page):
    """Its address and its fields."""
    markup = GUESS_FORM.search(page.text)[0]  # the whole page is slow to parse
    form = BeautifulSoup(markup, "html.parser").form
    return form["action"], {field["name"]: field.get("value", "") for field in form("input")}


class Visitor(Client):
    """A browser that plays through the pages' own forms."""

    def form(self, url="/"):
        return guess_form(self.get(url))

    def guess(self, word, url="/", htmx=True, **changes):
        action, fields = self.form(url)
        return self.send(action, fields | {"guess": word} | changes, htmx)

    def send(self, action, fields, htmx=True):
        return self.post(action, fields, headers={"HX-Request": "true"} if htmx else {})

    def play(self, *words, url="/"):
        """Guesses in one game. As with htmx, the page is fetched only once."""
        action, fields = self.form(url)
        for turn, word in enumerate(words, int(fields["turn"])):
            response = self.send(action, fields | {"guess": word, "turn": turn})
            assert response.status_code == 200, text(response, "#status")
        return response

    def drawn(self, url, selector="main form"):
        """A form of this page, as a function that sends it with some fields filled in."""
        form = parse(self.get(url)).select_one(selector)
        action, fields = form.get("action") or url, fields_of(form)
        return lambda by=self, **typed: by.post(action, fields | typed)

    def twin(self):
        """The browser as it is now. What is sent from the twin has a reply that never arrives."""
        twin = type(self)(enforce_csrf_checks=self.handler.enforce_csrf_checks)
        twin.cookies = deepcopy(self.cookies)
        return twin

    def figures(self, url="/stats/"):
        return figures(self.get(url))

    @property
    def player_id(self):
        return self.session.get("player")
