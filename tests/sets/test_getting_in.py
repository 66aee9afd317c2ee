"""Who gets which place, and that nobody gets more."""

import pytest

from accounts.models import User
from games.models import Game, Pupil, Puzzle
from games.rules.state import Entry
from games.sets import editing, pupils
from tests.sets.conftest import WORDS, Tablet
from tests.visitor import Visitor, board, leaks, markup, parse, text


def not_you(tablet):
    tablet.post(parse(tablet.look()).select_one("#who")["action"])


def test_looking_at_an_invite_stores_nothing_and_shows_no_word(word_set, tablet):
    page = Tablet(word_set).look()
    assert "sessionid" not in page.cookies
    assert [each for each in ["Sam", *WORDS.values(), word_set.code] if each in markup(page)] == []


def test_not_you_starts_afresh_and_leaves_the_tablets_own_games(tablet, puzzle):
    tablet.play("geese")
    tablet.spell("because")
    not_you(tablet)
    page = tablet.enter("Ada")
    assert (text(page, "#progress"), board(page), "Sam" in page.text) == ("1 of 3", [], False)
    assert board(tablet.get("/")) == ["geese -----"]


@pytest.mark.parametrize(("name", "stays_open"), [("sam", True), ("Ada", False)])
def test_another_name_in_another_set_closes_the_last_childs_place(
    tablet, make_set, name, stays_open
):
    last_week = tablet.board_url
    tablet.post(make_set().get_invite_url(), {"nickname": name})
    assert ("Sam" in tablet.get(last_week, follow=True).text) == stays_open


@pytest.mark.parametrize("guesses", [[], ["becuase"]])
def test_a_board_drawn_for_one_pupil_never_plays_for_the_next(tablet, guesses):
    for guess in guesses:
        tablet.spell(guess)
    action, fields = tablet.form(tablet.board_url)
    not_you(tablet)
    tablet.enter("Ada")
    for guess in guesses:
        tablet.spell(guess)
    for sent in [fields | {"guess": "because"}, {"hint": 0}]:
        assert tablet.send(action, sent)["HX-Redirect"] == tablet.invite
    assert tablet.get(action)["Location"] == tablet.invite
    assert not Game.objects.finished().exists()


def test_a_taken_name_needs_its_pin_or_gets_a_place_of_its_own(word_set, tablet):
    tablet.spell("becuase")
    sam, other = Pupil.objects.get(), Tablet(word_set)
    asked = other.enter(" sam ")
    assert (len(parse(asked).select("#pin")), f">{sam.pin}<" in asked.text) == (1, False)
    assert board(other.enter("sam", pin=f" {sam.pin} ")) == ["becuase GGGYYGG"]
    page = Tablet(word_set).enter("Sam", another="")
    assert (text(page, "#who bdi"), board(page)) == ("Sam 2", [])


def test_a_name_that_the_owner_gave_comes_back_even_if_it_looks_rude(word_set, tablet):
    home, pupil = Tablet(word_set), Pupil.objects.get()
    assert "rude" in text(home.enter("Dick Head"), ".errorlist")
    pupils.rename(pupil, "Dick Head")
    assert parse(home.enter("Dick Head")).select("#pin")
    assert text(home.enter("Dick Head", pin=pupil.pin), "#who bdi") == "Dick Head"


def test_a_pupil_whose_name_is_refused_is_sent_to_the_teacher_who_adds_them(word_set, teacher):
    home, owner = Tablet(word_set), Visitor()
    assert "ask your teacher" in text(home.enter("Dick Head"), ".errorlist")
    owner.force_login(teacher.user)
    add = owner.drawn(f"{word_set.get_absolute_url()}class/", "#add-pupil form")
    assert add(name="\u3164").status_code == 422
    pin = text(owner.get(add(name="Dick Head")["Location"]), "#pin")
    assert text(home.enter("Dick Head", pin=pin), "#who bdi") == "Dick Head"


def test_a_name_that_differs_by_a_mark_needs_nobodys_pin(word_set):
    names = ["ケン", "ゲン", "मीना", "मोना"]
    assert [text(Tablet(word_set).enter(name), "#who bdi") for name in names] == names


def test_wrong_pins_as_sam_leave_the_other_sam_a_way_in(word_set, tablet):
    second, other = pupils.join(word_set, "Sam"), Tablet(word_set)
    page = [other.enter("Sam", pin="0000") for _ in range(10)][-1]
    assert [each.is_locked for each in word_set.pupils.order_by("pk")] == [True, False]
    name = parse(page).select_one("#namesakes button")["value"]
    assert text(other.enter(name, pin=second.pin), "#who bdi") == "Sam 2"


def test_typing_the_code_asks_who_is_there_before_showing_anything(word_set, tablet):
    tablet.spell("becuase")
    page = tablet.post("/join/", {"code": word_set.short_code}, follow=True)
    assert (board(page), parse(page).select(".own-pin")) == ([], [])
    sam = parse(page).select_one("#who-is-there a")
    assert sam.text.strip() == "I am Sam"
    assert board(tablet.get(sam["href"], follow=True)) == ["becuase GGGYYGG"]


def test_a_name_sent_twice_takes_one_place(word_set):
    tablet, invite = Visitor(enforce_csrf_checks=True), word_set.get_invite_url()
    send = tablet.drawn(invite)
    send(by=tablet.twin(), nickname="Ada")  # its reply is lost
    send(nickname="Ada")
    assert (text(tablet.get(invite, follow=True), "#who bdi"), Pupil.objects.count()) == ("Ada", 1)


def test_only_whole_pins_count_towards_the_lock(word_set, tablet):
    other = Tablet(word_set)
    assert {other.enter("Sam", pin=pin).status_code for pin in ["", "12", "abcd"] * 2} == {422}
    tried = [other.enter("Sam", pin=pin) for pin in ["0000"] * 5 + [Pupil.objects.get().pin]]
    assert [response.status_code for response in tried] == [422] * 4 + [429] * 2


def test_an_owner_is_asked_to_sign_out_before_handing_a_tablet_on(word_set, teacher):
    tablet = Tablet(word_set)
    tablet.force_login(teacher.user)
    assert tablet.drawn(tablet.invite, "#owner-signed-in")()["Location"] == tablet.invite
    assert parse(tablet.look()).select("#owner-signed-in") == []
    assert tablet.get(word_set.get_absolute_url())["Location"].startswith("/accounts/login/")


def test_the_logo_keeps_a_pupil_in_their_set(word_set, tablet):
    pages = [Tablet(word_set).look(), Tablet(word_set).enter("Sam"), tablet.look()]
    tablet.spell(*WORDS)
    pages.append(tablet.look())
    assert {parse(page).select_one("a.brand")["href"] for page in pages} == {tablet.invite}


def test_the_last_page_shows_the_pin_only_when_asked(tablet):
    tablet.spell(*WORDS)
    [pin] = parse(tablet.look()).select(".own-pin")
    assert (pin.parent.name, pin.parent.has_attr("open")) == ("details", False)


def test_a_pin_opens_its_place_and_nothing_else(word_set, teacher, puzzle):
    tablet = Tablet(word_set)
    tablet.force_login(teacher.user)
    tablet.play("geese")
    page = tablet.enter("Sam")
    assert [each for each in ["teacher", "/accounts/", word_set.code] if each in page.text] == []
    next_week = editing.copy(word_set, name="Week 4", with_class=True)

    home = Tablet(word_set)
    home.enter("Sam", pin=word_set.pupils.get().pin)
    assert (home.player_id, board(home.get("/"))) == (None, [])
    assert home.get(f"/sets/{word_set.code}/")["Location"].startswith("/accounts/login/")
    assert parse(home.get(next_week.get_invite_url())).select("[name=nickname]")


def test_a_device_with_the_old_pin_cannot_go_on_with_its_word(make_set):
    tablet = Tablet(make_set())
    tablet.enter("Sam")
    tablet.spell("becuase", "becorse")
    action, fields = tablet.form(tablet.board_url)
    pupils.reset_pin(Pupil.objects.get())
    assert tablet.send(action, fields | {"guess": "becoose"})["HX-Redirect"] == tablet.invite
    assert Game.objects.get().turn_count == 2


@pytest.mark.parametrize("change", [pupils.reset_pin, pupils.remove])
def test_a_reset_or_removed_place_asks_who_is_playing(tablet, change):
    action, fields = tablet.form(tablet.board_url)
    change(Pupil.objects.get())
    assert tablet.send(action, fields | {"guess": "because"})["HX-Redirect"] == tablet.invite
    assert parse(tablet.look()).select("[name=nickname]")
    assert not Game.objects.exists()


def test_a_place_stays_open_when_the_tablets_guest_signs_in(tablet, puzzle):
    User.objects.create_user("parent", password="correct horse")
    tablet.play("geese")
    tablet.spell("becuase")
    tablet.post("/accounts/login/", {"login": "parent", "password": "correct horse"})
    assert board(tablet.look()) == ["becuase GGGYYGG"]
    assert Game.objects.filter(player__user__username="parent").get().puzzle == puzzle


def test_no_reply_holds_an_unfinished_word_or_a_later_address(tablet):
    url = tablet.board_url
    later = Puzzle.objects.exclude(code=url.split("/")[-2]).values_list("code", flat=True)
    replies = [tablet.get(url), tablet.hint(0), tablet.guess("b", url), tablet.spell("becuase")]
    assert leaks(["because"], *replies) == []
    replies += [tablet.spell("because"), tablet.get(url)]
    for secret in ["friend", WORDS["friend"], *later]:
        assert secret not in "".join(reply.text for reply in replies)


def test_the_page_for_reporting_a_clue_blanks_its_word_too(word_set, tablet):
    editing.edit(word_set, words=[Entry("because", "because", "I stayed in because it rained")])
    page = tablet.get(parse(tablet.look()).select_one("#report-link")["href"])
    assert ("I stayed in ___ it rained" in page.text, "because" in page.text) == (True, False)


@pytest.mark.parametrize("turn", ["0", "00", "1", ""])
def test_a_classmates_address_opens_no_later_word(word_set, tablet, turn):
    ada = Tablet(word_set)
    ada.enter("Ada")
    ada.spell("because", "freind")
    own_stem, later = tablet.board_url.rsplit("/", 2)[0], ada.board_url.split("/")[-2]
    for url in [ada.board_url, f"{own_stem}/{later}/"]:
        assert tablet.get(url)["Location"] == tablet.invite
        for sent in [{"guess": "friend"}, {"guess": "f"}, {"hint": 0}]:
            response = tablet.send(url, sent | {"turn": turn})
            assert (response["HX-Redirect"], response.text) == (tablet.invite, "")
    assert Game.objects.count() == 2


@pytest.mark.parametrize("kind", ["stranger", "another teacher", "owner"])
def test_a_pupils_board_is_shown_to_no_one_else(tablet, teacher, kind):
    tablet.spell("becuase")
    other = Visitor()
    if kind != "stranger":
        other.force_login(teacher.user if kind == "owner" else User.objects.create_user("other"))
    assert other.get(tablet.board_url)["Location"] == tablet.invite
    assert other.get(f"/c/{tablet.board_url.split('/')[-2]}/").status_code == 404


def test_a_full_set_takes_no_new_name(word_set, tablet, monkeypatch):
    monkeypatch.setattr(pupils, "MAX_PUPILS", 1)
    assert "class is full" in text(Tablet(word_set).enter("Ada"), ".errorlist")


def test_new_places_count_as_new_guests(word_set, settings):
    settings.SOLDLE_GUESTS_PER_HOUR = 2
    statuses = [Tablet(word_set).enter(name).status_code for name in ["Ada", "Bo", "Cy"]]
    assert statuses == [200, 200, 429]


def test_the_sites_switch_closes_every_way_in(word_set, tablet, set_site):
    urls = [tablet.invite, tablet.board_url]
    set_site(turned_off=["sets"])
    assert {tablet.get(url).status_code for url in urls} == {404}
    assert "Location" not in tablet.post("/join/", {"code": word_set.short_code})
