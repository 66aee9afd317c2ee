"""The URL table, for tests of what must hold on every route, later ones too."""

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from accounts.models import User
from games.models import Challenge, League, Room, Transfer, Word, WordSet
from games.sets import pupils
from tests.visitor import Visitor


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + pattern.pattern.regex.pattern.lstrip("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, regex)
        else:
            yield normalize(regex)[0]


def urls(values):
    """Each route, with each of the values that its parameters are given.

    Those under "rooms/code" are for the `code` of routes that begin with "rooms/".
    """
    found = set()
    for template, names in routes():
        unknown = set(names) - set(values)
        assert not unknown, f"Give this test a real value for {unknown}"
        folder = template.partition("/")[0]
        given = {name: values.get(f"{folder}/{name}", values[name]) for name in names}
        for variant in range(max(map(len, given.values()), default=1)):
            chosen = {name: each[variant % len(each)] for name, each in given.items()}
            found.add("/" + template % chosen)
    return sorted(found)


def fill_site(puzzle):
    """Gives an account a finished game and one of everything, and returns the values for `urls`."""
    victim, user = Visitor(), User.objects.create_user("victim", "victim@example.org")
    victim.force_login(user)
    victim.play("cecum", "cynic")
    victim.post("/leagues/new/", {"name": "Family", "nickname": "victim"})
    victim.post("/challenges/new/", {"word": "cecum"})
    victim.post("/sets/new/", {"name": "Week 3", "words": "cecum", "language": "en"})
    word_set = WordSet.objects.get()
    pupil = pupils.join(word_set, "victim")
    victim.post("/rooms/new/", {"nickname": "victim", "rounds": 1})
    Visitor().post("/transfer/", {"create": ""})
    league = League.objects.get()
    ids = (user.pk, puzzle.edition_id, puzzle.word_list_id, Word.objects.first().pk)
    return {
        "slug": ["classic", "en"],
        "code": ["5-0123456789ab"],
        "c/code": [Challenge.objects.get().code],
        "leagues/code": [league.code, league.invite_code],
        "rooms/code": [Room.objects.get().code],
        "s/code": [word_set.invite_code, word_set.code],
        "sets/code": [word_set.code, word_set.invite_code],
        "transfer/code": [Transfer.objects.get().code],
        "number": [1],
        "day": ["2026-06-10"],
        "picture": ["logo"],
        "app_label": ["games"],
        "pk": (pupil.pk, *ids),
        **dict.fromkeys(["id", "object_id", "content_type_id", "user_id"], ids),
        **dict.fromkeys(["key", "uidb36", "url"], ("1",)),
    }
