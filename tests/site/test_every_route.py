"""Walks the URL table, so that these hold for routes added later too."""

import re

import pytest
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from accounts.models import User
from games.models import Challenge, League, Word
from tests.visitor import Visitor

JUNK = ["\0", "<script>'\"", "9" * 30, "-1", "😀" * 99, "", "9999-12-31"]
FIELDS = re.findall(
    r"\w+",
    "guess turn tz seen stamp report next theme month length page q o p login password email "
    "username pasted played last_date word clue name nickname edition period member words",
)
SECRETS = ["cecum", "victim"]


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + pattern.pattern.regex.pattern.lstrip("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, regex)
        else:
            yield normalize(regex)[0]


def urls(values):
    """Each route, with each of the values that its parameters are given."""
    found = set()
    for template, names in routes():
        unknown = set(names) - set(values)
        assert not unknown, f"Give this test a real value for {unknown}"
        for variant in range(max([len(values[name]) for name in names], default=1)):
            chosen = {name: values[name][variant % len(values[name])] for name in names}
            found.add("/" + template % chosen)
    return sorted(found)


@pytest.fixture
def values(puzzle):
    """Real parameters, on a site where someone else has an account and a finished game."""
    victim, user = Visitor(), User.objects.create_user("victim", "victim@example.org")
    victim.force_login(user)
    victim.play("cecum", "cynic")
    victim.post("/leagues/new/", {"name": "Family", "nickname": "victim"})
    victim.post("/challenges/new/", {"word": "cecum"})
    league = League.objects.get()
    ids = (user.pk, puzzle.edition_id, puzzle.word_list_id, Word.objects.first().pk)
    return {
        "slug": ["classic", "en"],
        "code": ["5-0123456789ab", league.code, league.invite_code, Challenge.objects.get().code],
        "day": ["2026-06-10"],
        "app_label": ["games"],
        **dict.fromkeys(["pk", "id", "object_id", "content_type_id", "user_id"], ids),
        **dict.fromkeys(["key", "uidb36", "url"], ("1",)),
    }


def visitors(kind):
    browser = Visitor()
    if kind == "guest":
        browser.play("geese")
    elif kind != "newcomer":
        powers = {"is_staff": kind == "admin", "is_superuser": kind == "admin"}
        browser.force_login(User.objects.get_or_create(username=kind, **powers)[0])
    return browser


@pytest.mark.parametrize("kind", ["newcomer", "guest", "member", "admin"])
def test_no_route_gives_a_500_on_malformed_input(values, kind):
    odd = {name: ["%00", "9" * 30, "0001-01-01", "9999-12-31"] for name in values}
    browser = visitors(kind)
    for url in urls(odd):
        if kind == "admin" or not url.startswith("/admin/"):
            assert browser.get(url).status_code < 500, url
    for url in urls(values):
        if re.search("logout", url) or url.startswith("/admin/") != (kind == "admin"):
            continue
        for junk in JUNK[: 3 if kind == "admin" else None]:
            fields = dict.fromkeys(FIELDS, junk)
            assert browser.get(url, fields).status_code < 500, (url, junk)
            assert browser.post(url, fields).status_code < 500, (url, junk)
        for content_type in ["application/json", "multipart/form-data; boundary=", "text/plain"]:
            assert browser.generic("POST", url, b"\xff{[", content_type).status_code < 500, url
        assert browser.delete(url).status_code < 500, url


@pytest.mark.parametrize("kind", ["newcomer", "guest", "member"])
def test_no_route_gives_one_players_data_to_another(values, kind):
    browser = visitors(kind)
    for url in urls(values):
        response = browser.get(url)
        page = re.sub(r"<[^>]*>", "", response.text) + response.text
        assert [secret for secret in SECRETS if secret in page] == [], url
