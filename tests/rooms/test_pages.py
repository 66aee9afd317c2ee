import json
import re

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.models import Complaint, Edition, Game, Room, Seat, Word
from games.moderation.kinds import Reportable
from games.rooms import live, matches
from games.rooms.drawing import Page
from games.rules.state import Entry
from games.sets import editing
from games.stats import badges
from games.usage import counting
from tests.lists import MISSES
from tests.visitor import Visitor, board, leaks, parse, text

HTMX = {"HX-Request": "true"}


class Crowd:
    """Ann's room with Ben and Cy in it, each in a browser of their own."""

    def __init__(self, clock, ann=None, **options):
        self.clock, self.ann = clock, ann or Visitor()
        self.url = self.ann.drawn("/rooms/new/")(nickname="Ann", **options).url
        lobby = parse(self.ann.get(self.url))
        self.invite = lobby.select_one("a#invite")["href"]
        self.screen = lobby.select_one("#big-screen")["href"]
        self.ben, self.cy = self.join("Ben"), self.join("Cy")

    def join(self, nickname):
        browser = Visitor()
        assert browser.drawn(self.invite)(nickname=nickname).url == self.url
        return browser

    def start(self):
        self.ann.drawn(self.url, "form[action$='/start/']")(start="")
        return self

    def wait(self):
        self.clock(live.snapshot(Room.objects.get().pk).changes_at.isoformat())
        return self

    @property
    def word(self):
        return matches.stage_of(Room.objects.get()).round.puzzle.deal.answers[0].key

    def everything_seen_by(self, browser):
        """Every reply that a browser can get about the room."""
        stage = matches.stage_of(Room.objects.get())
        ends = ["", "events/", "state/", "people/", f"rivals/?stage={stage.key}", "screen/"]
        ends += [f"updates/?page={page}" for page in Page]
        replies = [browser.get(self.url + end) for end in ends]
        replies += [browser.get(self.url + end, headers=HTMX) for end in ["", "screen/"]]
        replies.append(browser.get("/stats/export/"))
        assert {reply.status_code for reply in replies} == {200}
        for each in Room.objects.get().rounds.all():
            replies.append(browser.get(f"{self.url}?round={each.pk}", headers=HTMX))
            replies += [browser.get(f"/c/{each.puzzle.code}/{end}") for end in ["", "result/"]]
        return replies


@pytest.fixture
def crowd(classic, clock):
    # These answers are no part of any page's own wording.
    Word.objects.answers().exclude(key__in=["cynic", "knoll", "mania"]).delete()
    Word.objects.answers().update(definition="A zymurgic thing")
    return Crowd(clock)


def test_no_event_or_page_holds_the_word_or_a_rivals_letters_before_the_round_ends(crowd):
    secrets = ["cynic", "knoll", "mania", "zymurgic", "cecum", "india"]
    seen = crowd.start().everything_seen_by(crowd.ben)
    assert leaks(secrets, *seen) == []

    word = crowd.wait().word
    crowd.ann.play("cecum", word, url=crowd.url)
    crowd.cy.play("india", url=crowd.url)
    last_reply = crowd.ben.play(*MISSES, url=crowd.url)
    screen = Visitor()
    key = crowd.screen.partition("?")[2]
    on_screen = [
        screen.get(f"{crowd.url}{end}/?{key}") for end in ["screen", "events", "state", "updates"]
    ]
    assert len(parse(on_screen[0]).select("#players [data-state]")) == 5 * (2 + 1 + 6)
    assert leaks(secrets + MISSES[:2], *on_screen, crowd.ann.get(crowd.screen)) == []
    seen = [*crowd.everything_seen_by(crowd.ben), last_reply]
    assert leaks(["slows"], *seen)
    assert leaks(secrets, *seen) == []

    seen = crowd.wait().everything_seen_by(crowd.ben)
    assert {each for each in secrets if leaks([each], *seen)} == {
        word,
        "zymurgic",
        "cecum",
        "india",
    }


def test_the_countdown_shows_nothing_of_the_board(crowd):
    Edition.objects.update(first_letter_given=True)
    Word.objects.answers().update(clue="A zesty clue")
    seen = crowd.start().everything_seen_by(crowd.ben)
    assert leaks(["zesty", "soldle-board", "data-given", "mini"], *seen) == []
    assert text(crowd.wait().ben.get(crowd.url), "#clue") == "A zesty clue"


def test_an_event_holds_the_whole_state_and_says_when_to_ask_again(crowd):
    crowd.start().wait().ben.play(crowd.word, url=crowd.url)
    response = crowd.cy.get(crowd.url + "events/")
    assert response["Content-Type"] == "text/event-stream"
    state = json.loads(re.fullmatch(r"retry: 1000\ndata: (.*)\n\n", response.text)[1])
    assert state["players"][0][1:4] == ["Ben", "won", "GGGGG"]


@pytest.mark.parametrize("end", ["events/", "state/", "events/?screen=wrong"])
def test_a_stranger_gets_no_events(crowd, end):
    assert Visitor().get(crowd.url + end).status_code == 403


def test_the_short_code_leads_to_the_invitation(crowd):
    code = text(crowd.ann.get(crowd.url), "#code")
    assert crowd.invite.endswith(Visitor().post("/join/", {"code": code.lower()}).url)


def test_a_rude_nickname_is_refused_on_any_site(crowd):
    assert Visitor().drawn(crowd.invite)(nickname="Shithead").status_code == 422
    assert Visitor().drawn("/rooms/new/")(nickname="Shithead").status_code == 422
    assert Seat.objects.count() == 3


@pytest.mark.parametrize("rounds", ["0", "11", "4"])
def test_a_match_has_1_to_10_rounds_and_no_more_than_there_are_words(crowd, rounds):
    response = Visitor().drawn("/rooms/new/")(nickname="Di", rounds=rounds)
    assert parse(response).select_one("[name=rounds][aria-invalid]")


def test_only_public_editions_with_one_board_of_letters_are_offered(editions):
    options = parse(Visitor().get("/rooms/new/")).select("[name=edition] option")
    assert [option["value"] for option in options] == ["classic", "long"]
    editions["classic"].word_list.is_public = False
    editions["classic"].word_list.save()
    assert Visitor().drawn("/rooms/new/")(nickname="Di", edition="classic").status_code == 422


def test_only_its_owner_races_a_set_and_they_watch(classic, clock):
    teacher = Visitor()
    teacher.play("geese")
    owner = Game.objects.get().player
    pets = editing.create(owner=owner, name="Pets", language="en", words=[Entry("cat", "cat")])
    chosen = {"edition": f"set:{pets.code}", "rounds": 1}
    assert Visitor().drawn("/rooms/new/")(nickname="Di", **chosen).status_code == 422
    crowd = Crowd(clock, teacher, **chosen).start().wait()
    assert not parse(teacher.get(crowd.url)).select("#guess-form")
    crowd.ben.play("tac", "cat", url=crowd.url)
    assert board(crowd.ben.get(crowd.url)) == ["tac YGY", "cat GGG"]


def test_a_late_guess_is_not_played_on_the_next_rounds_word(crowd):
    action, fields = crowd.start().wait().ben.form(crowd.url)
    crowd.wait().wait()
    response = crowd.ben.send(action, fields | {"guess": "slows"})
    assert (response.status_code, text(response, "#status")) == (422, "This round is over")
    assert not Game.objects.exists()


def test_without_a_script_only_the_frame_reloads_while_a_guess_may_be_typed(crowd):
    def refresh(page):
        return int(page.select_one("[http-equiv=refresh]")["content"].partition(";")[0])

    page = parse(crowd.start().wait().ben.get(crowd.url))
    assert refresh(page) > 170
    frame = crowd.ben.get(page.iframe["src"])
    assert refresh(parse(frame)) == 5
    assert "frame-ancestors 'self'" in frame["Content-Security-Policy"]
    crowd.ben.guess(crowd.word, crowd.url, htmx=False)
    assert refresh(parse(crowd.ben.get(crowd.url))) == 5
    assert parse(crowd.wait().ben.get(page.iframe["src"])).a["href"] == crowd.url


def test_the_rivals_frame_still_works_on_a_site_that_others_may_embed(crowd, set_site):
    set_site(frame_origins=["https://school.example"])
    policy = crowd.ben.get(crowd.url + "rivals/")["Content-Security-Policy"]
    assert "frame-ancestors 'self' https://school.example" in policy


def test_the_podium_has_a_share_text_with_no_name_or_word(crowd):
    crowd.start().wait().ben.play("slows", crowd.word, url=crowd.url)
    for _ in range(5):
        crowd.wait()
    page = crowd.ben.get(crowd.url)
    assert text(page, "#podium bdi") == "Ben"
    assert re.fullmatch(
        r"Soldle live\n🥇 Place 1 of 3 · 59\d points\n🟩 2/6\n⬜ X/6\n⬜ X/6",
        text(page, "#share-text"),
    )
    assert not parse(page).select("[name=start]")


def test_the_host_removes_and_locks_and_those_shut_out_are_told_why(crowd):
    people = crowd.url + "people/"
    ben = parse(crowd.ann.get(people)).select_one("button[name=seat]")["value"]
    crowd.ann.drawn(people, "form[action$='/remove/']")(seat=ben)
    assert "removed you" in text(crowd.ben.get(crowd.url, follow=True), "#reason")
    assert crowd.ben.get(crowd.url + "events/").status_code == 403
    undo = parse(crowd.ann.get(people)).select_one("button[name=undo]")["value"]
    crowd.ann.drawn(people, "form[action$='/remove/']")(undo=undo)
    assert crowd.ben.get(crowd.url).status_code == 200
    crowd.ann.drawn(people, "form[action$='/lock/']")(lock="")
    assert "locked" in text(Visitor().get(crowd.invite), "#reason")
    refused = crowd.cy.post(crowd.url + "lock/", {"unlock": ""}, follow=True)
    assert text(refused, ".notice") == "Only the host can do that."


def test_yesterdays_room_says_that_it_has_gone(crowd):
    crowd.clock("2026-06-11 12:01")
    for url in [crowd.url, crowd.invite, crowd.screen]:
        response = crowd.ann.get(url)
        assert response.status_code == 404
        assert "one day" in text(response, "#reason")


def test_a_rounds_win_earns_no_badge_and_counts_in_no_usage(crowd):
    crowd.start().wait().ben.play(crowd.word, url=crowd.url)
    assert not any(badge.progress.is_earned for badge in badges.of(crowd.ben.player_id))
    assert sum(day.games for day in counting.counted_days(timezone.now()).values()) == 0


def test_a_reported_nickname_can_be_taken_off_every_screen(crowd):
    report = parse(crowd.ben.get(crowd.url + "people/")).select_one("#report-link")["href"]
    thing = Reportable("seat", Seat.objects.get(nickname="Cy"))
    crowd.ben.drawn(report)(thing=thing.stamp)
    assert Complaint.objects.get().text == "Cy"
    before = Room.objects.get().version
    thing.kind.remove(thing.row)
    state = crowd.ann.get(crowd.url + "state/").json()
    assert (state["version"], state["players"][2][1]) == (before + 1, "Player 1")


def test_a_moderator_cannot_give_one_player_anothers_nickname(party):
    thing = Reportable("seat", party.seats["Ben"])
    with pytest.raises(ValidationError, match="already has"):
        thing.kind.rename(thing.row, "ANN")
    thing.kind.rename(thing.row, "BEN")
    assert list(party.racers) == ["Ann", "BEN"]


def test_rooms_can_be_turned_off(crowd, set_site):
    assert crowd.url in crowd.ann.get("/leagues/").text
    set_site(turned_off=["rooms"])
    assert "/rooms/" not in crowd.ann.get("/leagues/").text
    assert crowd.ann.get(crowd.url + "events/").status_code == 404


def test_a_second_tap_on_the_guess_that_ended_the_round_is_not_called_unplayed(crowd):
    word = crowd.start().wait().word
    crowd.ann.play(word, url=crowd.url)
    crowd.cy.play(word, url=crowd.url)
    action, fields = crowd.ben.form(crowd.url)

    def notices(guess):
        page = crowd.ben.post(action, fields | {"guess": guess}, follow=True)
        return [notice.text.strip() for notice in parse(page).select(".notice")]

    assert notices(word) == notices(word.upper()) == []
    assert notices("slows") == ["The round had already ended, so your guess did not count"]


def test_a_watchers_old_board_is_not_told_that_the_round_is_over(crowd):
    action, fields = crowd.start().wait().ben.form(crowd.url)
    crowd.ben.post(crowd.url + "take-part/", {"watch": ""})
    fields["guess"] = "slows"
    assert (
        text(crowd.ben.send(action, fields), "#status") == "You are watching, so you cannot guess"
    )
    assert (
        text(crowd.ben.post(action, fields, follow=True), ".notice")
        == "You are watching, so you cannot guess"
    )
    assert not Game.objects.exists()


def test_the_limit_on_creation_names_rooms(crowd, settings):
    settings.SOLDLE_CREATIONS_PER_HOUR, settings.REDIS_URL = 1, ""
    first, second = (crowd.ben.drawn("/rooms/new/")(nickname="Ben") for _ in range(2))
    assert (first.status_code, second.status_code) == (303, 429)
    assert "rooms or word sets" in second.text
