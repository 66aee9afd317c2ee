import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Hint, Pupil
from games.rules.state import Entry
from games.sets import editing, pupils
from tests.sets.conftest import entries
from tests.sets.owner.conftest import guess, texts
from tests.visitor import parse, text

HTMX = {"HX-Request": "true"}


@pytest.fixture
def word_set(make_set):
    return make_set(tries=3)


@pytest.fixture
def url(word_set):
    return word_set.get_absolute_url()


@pytest.fixture
def class_(word_set):
    ana, ben, cy, _ = (pupils.join(word_set, name) for name in ["Ana", "ben", "Cy", "=Di"])
    guess(ana, "because", "becuase", "because")
    guess(ana, "friend", "friend")
    guess(ana, "ox", "ax")
    guess(ben, "because", "becuase", "zzzzzzz", "becorse")
    guess(ben, "because", "becuase", "because", go=2)
    guess(cy, "because", "because")
    guess(cy, "friend", "freind", "frends")
    Hint.objects.create(pupil=cy, puzzle=word_set.words.first().puzzle, position=0)
    return ana, ben, cy


def grid(response):
    return {
        row.th.text.strip(): [" ".join(sign["aria-label"].split()) for sign in row.select("td b")]
        for row in parse(response).select(".results tbody tr")
    }


def test_the_report_tells_every_state_apart(owner, url, class_):
    page = owner.get(url)
    assert grid(page) == {
        "Ana": ["Solved in 2 tries", "Solved in 1 try", "Just started"],
        "ben": ["Missed · Second go: Solved in 2 tries", "Not started", "Not started"],
        "Cy": ["Solved in 1 try (1 hint)", "Stuck", "Not started"],
        "=Di": ["Not started"] * 3,
    }
    assert texts(page, ".results td b")[:9] == ["2", "1", "…", "✕2", "–", "–", "1?", "!", "–"]
    assert texts(page, "#needing-help li") == ["Cy Stuck on: friend", "ben Missed: 1"]


def test_a_word_left_unfinished_for_minutes_is_stuck(owner, url, class_, clock):
    clock("2026-06-10 12:10")
    assert grid(owner.get(url))["Ana"][2] == "Stuck"


def test_the_hardest_words_come_first_with_their_near_misses_by_pupil(owner, url, class_):
    page = owner.get(url)
    assert texts(page, "#hardest b") == ["friend", "because", "ox"]
    assert texts(page, ".near-misses") == [
        "Near misses: freind ×1 frends ×1",
        "Near misses: becuase ×2 becorse ×1",
        "Near misses: ax ×1",
    ]


def test_the_live_report_is_sent_only_when_it_has_changed(owner, word_set, url, class_, clock):
    ana, ben, cy = class_
    changes = [
        lambda: guess(ben, "ox", "ax"),
        lambda: guess(ben, "ox", "ox"),
        lambda: Hint.objects.create(pupil=ana, puzzle=word_set.words.first().puzzle, position=1),
        lambda: clock("2026-06-10 12:10"),
        lambda: pupils.join(word_set, "Eli"),
        lambda: pupils.rename(cy, "Cyril"),
        lambda: pupils.remove(cy),
        lambda: editing.edit(word_set, words=entries("ox", "friend", "because")),
    ]
    response = owner.get(url)
    for change in changes:
        live = parse(response).select_one("#report")["hx-get"]
        assert owner.get(live, headers=HTMX).status_code == 204
        change()
        response = owner.get(live, headers=HTMX)
        assert grid(response) == grid(owner.get(url))


def test_the_report_takes_the_same_queries_whatever_its_size(owner, make_set, url, class_):
    words = [a + b for a in "abcde" for b in "fghij"]
    large = make_set(*words)
    for name in "ABCDEF":
        guess(pupils.join(large, name), "af", "ag", "af")
    counts = []
    for each in [url, url, large.get_absolute_url()]:
        with CaptureQueriesContext(connection) as queries:
            page = owner.get(each)
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert len(parse(page).select(".results td")) == 6 * 25


def test_the_csv_has_each_pupils_guesses_and_no_formula(owner, url, class_):
    rows = list(csv.reader(io.StringIO(owner.get(f"{url}export.csv").content.decode("utf-8-sig"))))
    assert (len(rows), rows[0][:3]) == (13, ["pupil", "word", "result"])
    assert ",".join(rows[4]) == (
        "ben,because,missed,3,0,becuase zzzzzzz becorse,solved,2,0,becuase because"
    )
    assert ",".join(rows[-1]) == "'=Di,ox,not begun,0,0,,,,,"


def test_the_csv_tells_the_guesses_at_a_phrase_apart(owner, word_set, url):
    editing.edit(word_set, words=[Entry("icecream", "ice cream")])
    guess(pupils.join(word_set, "Ada"), "icecream", "icecreem", "icecream")
    assert '"ice creem, ice cream"' in owner.get(f"{url}export.csv").text


def test_the_csv_has_a_removed_word_only_for_those_who_began_it(owner, word_set, url):
    guess(pupils.join(word_set, "Ada"), "because", "because")
    pupils.join(word_set, "Bo")
    editing.edit(word_set, words=word_set.entries()[2:])
    rows = csv.reader(owner.get(f"{url}export.csv").text.splitlines()[1:])
    assert sorted(row[:2] for row in rows) == [["Ada", "because"], ["Ada", "ox"], ["Bo", "ox"]]


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("Week 3", 'filename="Week 3.csv"'),
        ('../3/4: "a"\r\nb', 'filename="3 4 a b.csv"'),
        ("मी", "filename*=utf-8''%E0%A4%AE%E0%A5%80.csv"),
        ("???", 'filename="results.csv"'),
    ],
)
def test_the_csv_is_named_after_its_set(owner, word_set, url, name, sent):
    editing.edit(word_set, name=name)
    assert owner.get(f"{url}export.csv")["Content-Disposition"] == f"attachment; {sent}"


def test_a_pupils_page_has_their_boards_alone(owner, url, class_):
    link = parse(owner.get(url)).select(".results th a")[1]["href"]
    rows = parse(owner.get(link)).select("soldle-row")
    played = ["".join(row.text.split()) for row in rows]
    assert played == ["becuase", "zzzzzzz", "becorse", "becuase", "because"]


def test_no_pin_is_on_a_page_until_it_is_asked_for(owner, url, class_):
    Pupil.objects.filter(name="Ana").update(pin="0042")
    page = f"{url}class/{class_[0].pk}/"
    for each in [url, f"{url}screen/", f"{url}class/", page]:
        assert "0042" not in text(owner.get(each), "main")
    assert "Ana 0042" in texts(owner.get(f"{url}class/?pins"), "#pins li")
    assert text(owner.get(f"{page}?pin"), "#pin") == "0042"
    shown = text(owner.post(f"{page}new-pin/", follow=True), "#pin")
    assert shown == Pupil.objects.get(name="Ana").pin != "0042"


def test_the_owner_renames_and_removes_a_pupil(owner, url, class_):
    ana, ben, _ = (f"{url}class/{pupil.pk}/" for pupil in class_)
    assert owner.post(ana, {"name": " "}).status_code == 422
    owner.post(ana, {"name": "<b>Anna"})
    owner.post(f"{ben}remove/")
    assert list(grid(owner.get(url))) == ["<b>Anna", "Cy", "=Di"]


def test_the_projectors_page_has_the_ways_in_and_no_word_or_name(owner, word_set, url, class_):
    page = owner.get(f"{url}screen/")
    assert text(page, "#code") == word_set.short_code
    assert parse(page).select_one("main img")["src"].startswith("data:image/svg+xml")
    assert [secret for secret in ["because", "Ana"] if secret in text(page, "body")] == []
