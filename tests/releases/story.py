"""A few days in the life of a small site, and what its people can see of them afterwards."""

from datetime import UTC, date, datetime

import time_machine
from django.conf import settings
from django.contrib.auth import authenticate

from accounts.models import User
from games import schedule
from games.languages import fixture_files
from games.leagues import standings
from games.models import Edition, Report, Word, WordList
from games.words import bundles
from tests.lists import ANSWERS, GUESSES, MISSES, TODAYS, make_list
from tests.releases import story_since_first, story_since_second
from tests.visitor import Visitor, board, parse

FIRST, LAST = datetime(2026, 6, 10, 12, tzinfo=UTC), datetime(2026, 6, 16, 12, tzinfo=UTC)
PASSWORD = "correct horse"
STATS = "/stats/classic/"
PLAYS = {
    "classic": ["crane", "cynic"],
    "duo": ["cynic", "geese", "knoll"],
    "quad": ["mania", "cynic"],
    "adversary": ["cynic", "shake"],
    "long": ["sunbeam", "sunrise"],
    "places": ["Spain", "Portugal"],
}
FACTS = [
    "#answer",
    "[data-stat]:not([data-stat=freezes])",  # 0.1.0 had none. The export holds them.
    "#standings tbody :is(td, th)",
    ".places b",
    "#report tbody :is(td, th)",
    "#players bdi",
]


@time_machine.travel(FIRST)
def write():
    english = make_list(
        "en", [*ANSWERS, "sunrise", "sunbeam"], GUESSES, is_public=True, is_dictionary=True
    )
    for slug, fields in bundles.Bundle(fixture_files("list.toml")["en"].parent).editions.items():
        Edition.objects.create(slug=slug, word_list=english, is_listed=True, **fields)
    bundles.load(bundles.Bundle(settings.BASE_DIR / "fixtures/countries"))
    for slug, answers in TODAYS.items():
        schedule.pin(Edition.objects.get(slug=slug), FIRST.date(), answers)
    schedule.pin(Edition.objects.get(slug="classic"), date(2026, 6, 1), ["knoll"])

    guest, member = Visitor(), Visitor()
    member.post(
        "/accounts/signup/", {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    )
    member.post("/settings/", {"hard_mode": "on", "theme": "dark"})
    totals = {"played": 50, "won": 45, "streak": 10, "best_streak": 20, "last_date": "2026-06-09"}
    member.post("/stats/import/", totals | {"confirm": ""})
    league = member.post("/leagues/new/", {"name": "Family", "nickname": "Ada"})["Location"]
    guest.post(parse(member.get(league)).select_one("#invite")["href"], {"nickname": "Zoë"})
    challenge = member.post("/challenges/new/", {"word": "Zelda", "clue": "A princess"})["Location"]
    member.play("cynic")
    for slug, words in PLAYS.items():
        guest.play(*words, url=f"/play/{slug}/")
    guest.play(*MISSES, url="/play/classic/2026-06-01/")
    guest.play("crane", "zelda", url=challenge)
    practice, _ = guest.form("/play/classic/practice/")
    guest.play("geese", url=practice)
    guest.send("/play/classic/2026-06-10/", {"report": "mochi"})

    english.words.filter(key="token").update(role="blocked")
    english.words.filter(key="crane").update(clue="A bird")
    english.words.filter(key="float").delete()
    Word.objects.create(word_list=english, text="queso", role="guess")
    Edition.objects.filter(slug="duo").update(name="Twins")
    lesson = make_list("lesson", ["árbol", "sueño"], language="es")
    Edition.objects.create(slug="lesson", name="Lesson", word_list=lesson, tries=8)
    with time_machine.travel(LAST):
        standings.settle_all()
        later = story_since_first.write(guest, member, league) | story_since_second.write()

    boards = [f"/play/{slug}/2026-06-10/" for slug in PLAYS]
    pages = [*boards, "/play/classic/2026-06-01/", practice, challenge, league, STATS]
    visitors = {"guest": (guest, pages), "member": (member, pages), **later}
    return {
        name: {"session": visitor.cookies["sessionid"].value, "pages": pages}
        for name, (visitor, pages) in visitors.items()
    }


@time_machine.travel(LAST, tick=False)
def read(visitors):
    words = Word.objects.filter(word_list__slug="en", key__in=["token", "crane", "float", "queso"])
    editions = Edition.objects.filter(slug__in=["duo", "lesson"]).order_by("slug")
    return {
        **{name: _visit(**visitor) for name, visitor in visitors.items()},
        "signs_in": authenticate(username="ada", password=PASSWORD) == User.objects.get(),
        "words": list(words.order_by("key").values_list("key", "role", "clue")),
        "lesson": sorted(WordList.objects.get(slug="lesson").words.values_list("text", flat=True)),
        "editions": list(editions.values_list("name", "tries")),
        "reports": list(Report.objects.values_list("key", "count")),
        **story_since_first.read(),
        **story_since_second.read(),
    }


def _visit(session, pages):
    visitor, seen = Visitor(), {}
    visitor.cookies["sessionid"] = session
    for url in pages:
        response = visitor.get(url)
        page = parse(response)
        facts = [" ".join(fact.text.split()) for fact in page.select(", ".join(FACTS))]
        badges = [badge["data-badge"] for badge in page.select("[data-earned]")]
        seen[url] = [response.status_code, *board(response), *facts, *badges]
    return {"pages": seen, "export": visitor.get("/stats/export/").json()}
