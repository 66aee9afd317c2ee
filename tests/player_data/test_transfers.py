import pytest

from accounts.models import Player
from games.models import Transfer
from tests.accounts.member import Member
from tests.threads import at_once
from tests.visitor import board, parse, text

pytestmark = pytest.mark.usefixtures("puzzle")


@pytest.fixture
def phone():
    phone = Member()
    phone.play("cynic")
    return phone


def offer(browser):
    page = browser.post("/transfer/", {"create": ""}, follow=True)
    assert parse(page).select_one("img.qr")["src"].startswith("data:image/svg+xml")
    return parse(page).select_one("a#invite")["href"], text(page, "#code")


def test_both_browsers_become_one_guest_with_the_games_of_both(phone, pin):
    app, tomorrow = Member(), pin("knoll", "2026-06-11").get_absolute_url()
    app.play("knoll", url=tomorrow), app.play("crane")
    old_key = app.session.session_key
    page = app.post(offer(phone)[0], {"confirm": ""}, follow=True)
    assert text(page, ".message") == "1 duplicate game was removed."
    assert (app.player_id, Player.objects.count()) == (phone.player_id, 1)
    assert app.figures()["streak"] == phone.figures()["streak"] == 2
    assert app.session.session_key != old_key


def test_fetching_the_link_uses_nothing_up_and_confirming_works_once(phone):
    link, code = offer(phone)
    preview = Member().get(link)
    assert "1 finished game" in text(preview, "main")
    assert "cynic" not in preview.text
    assert (Member().head(link).status_code, Member().post(link).status_code) == (200, 200)
    assert Member().post(link, {"confirm": ""}).status_code == 303
    late = Member()
    assert late.post(link, {"confirm": ""}).status_code == 404
    assert (late.post("/transfer/", {"code": code}).status_code, late.player_id) == (422, None)


@pytest.mark.parametrize(("time", "status"), [("12:09", 200), ("12:11", 404)])
def test_a_link_lasts_ten_minutes(phone, clock, time, status):
    link, _ = offer(phone)
    clock(f"2026-06-10 {time}")
    assert Member().get(link).status_code == status


@pytest.mark.parametrize("spell", [str.lower, lambda code: f" {code.replace('-', ' ')} "])
def test_the_short_code_leads_to_the_link_however_it_is_typed(phone, spell):
    link, code = offer(phone)
    app = Member()
    url = app.post("/transfer/?next=/leagues/", {"code": spell(code)})["Location"]
    assert link.endswith(url.partition("?")[0])
    assert app.post(url, {"confirm": ""})["Location"] == "/leagues/"


def test_guessing_codes_or_links_is_limited_for_each_address(phone, settings, clock):
    settings.SOLDLE_WRONG_CODES, settings.REDIS_URL = 3, ""
    link, code = offer(phone)
    guesser = Member(REMOTE_ADDR="192.0.2.1")
    tries = [guesser.post("/transfer/", {"code": "CCCC-CCCC"}) for _ in range(2)]
    tries += [guesser.get("/transfer/wrong/"), guesser.post("/transfer/", {"code": code})]
    assert [each.status_code for each in [*tries, guesser.get(link)]] == [422, 422, 404, 429, 429]
    assert [Member().get(link).status_code for _ in range(5)] == [200] * 5


def test_a_new_link_replaces_the_old(phone):
    (old, _), (new, _) = offer(phone), offer(phone)
    assert (Member().get(old).status_code, Member().get(new).status_code) == (404, 200)


def test_the_browser_that_made_the_link_does_not_use_it_up(phone):
    assert (
        text(phone.post(offer(phone)[0], {"confirm": ""}), "h1")
        == "Your games are already on this device"
    )
    assert Transfer.objects.exists()


def test_games_that_are_not_mine_stay_out(phone, pin):
    app = Member()
    app.play("knoll", url=pin("knoll", "2026-06-11").get_absolute_url())
    app.post(offer(phone)[0], {"confirm": "", "not_mine": "on"})
    assert (app.player_id, app.figures()["played"]) == (phone.player_id, 1)


def test_no_link_leads_into_or_out_of_an_account(phone):
    (link, _), member = offer(phone), Member()
    member.sign_up("bo")
    assert "signed in here" in member.post(link, {"confirm": ""}).text
    assert not parse(member.post("/transfer/", {"create": ""})).select("#invite")
    phone.sign_up("ada")
    assert (Member().get(link).status_code, member.figures()["played"]) == (404, 0)


def test_when_one_browser_signs_up_the_other_is_offered_sign_in(phone):
    app = Member()
    app.post(offer(phone)[0], {"confirm": ""})
    phone.sign_up("ada")
    page = app.get("/")
    assert (board(page), text(page, "#offer")) == ([], "Signed out. Sign in")


def test_a_form_drawn_for_the_browsers_old_guest_does_not_act_for_the_new(phone):
    app = Member(enforce_csrf_checks=True)
    erase = app.drawn("/stats/delete/")
    app.drawn(offer(phone)[0])(confirm="")
    assert text(erase(confirm="on"), "h1") == "That page was out of date"
    assert phone.figures()["played"] == 1


@pytest.mark.django_db(transaction=True)
def test_of_browsers_that_confirm_at_once_one_gets_in(phone):
    link, _ = offer(phone)
    replies = at_once(lambda _: Member().post(link, {"confirm": ""}), range(6))
    assert sorted(reply.status_code for reply in replies) == [303] + [404] * 5


def test_a_leagues_address_offers_a_stranger_both_ways_in_and_tells_nothing_of_it(phone):
    url = phone.post("/leagues/new/", {"name": "Family", "nickname": "Ada"})["Location"]
    real, invented = Member().get(url), Member().get("/leagues/invented/")
    links = [link["href"].partition("?")[0] for link in parse(real).select("main a")]
    assert (real.status_code, links) == (404, ["/transfer/", "/accounts/login/"])
    assert real.text.replace(url, "/leagues/invented/") == invented.text
    join = Member().get(parse(phone.get(url)).select_one("a#invite")["href"])
    ways_in = parse(join).select("main a:not(#report-link)")
    assert [link["href"].partition("?")[0] for link in ways_in] == links
