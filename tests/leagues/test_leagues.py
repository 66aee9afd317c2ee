import csv
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, User
from games import housekeeping
from games.leagues import standings
from games.models import Edition, Game, League, Member
from tests.visitor import Visitor, parse, text

pytestmark = pytest.mark.usefixtures("puzzle")


class Club:
    def __init__(self, **fields):
        self.owner = Visitor()
        fields = {"name": "Family", "nickname": "Ada"} | fields
        self.url = self.owner.post("/leagues/new/", fields)["Location"]
        self.invite = parse(self.owner.get(self.url)).select_one("a#invite")["href"]

    def join(self, nickname, visitor=None):
        visitor = visitor or Visitor()
        assert visitor.post(self.invite, {"nickname": nickname})["Location"] == self.url
        return visitor

    def rows(self, table="#standings tbody", viewer=None, query=""):
        rows = parse((viewer or self.owner).get(self.url + query)).select(f"{table} tr")
        return [" ".join(cell.text.strip() for cell in row.select("th, td")) for row in rows]

    def manage(self, visitor=None, action="manage", **fields):
        return (visitor or self.owner).post(f"{self.url}{action}/", fields)


def test_only_members_see_a_league_and_its_link_creates_nothing(club):
    stranger = Visitor()
    for page in ["", "manage/", "export.csv"]:
        assert stranger.get(club.url + page).status_code == 404
    preview = parse(stranger.get(club.invite))
    assert preview.select_one("[property='og:title']")["content"] == "Join Family · Soldle"
    assert stranger.get(preview.select_one("[property='og:image']")["content"]).status_code == 200
    assert (Player.objects.count(), stranger.player_id) == (1, None)


def test_words_are_withheld_until_the_viewer_has_finished(club):
    club.join("Bo").play("geese", "cynic")
    club.owner.play("crane")
    page = club.owner.get(club.url)
    assert (len(parse(page).select(".glimpses i")), text(page, ".glimpses b")) == (10, "2/6")
    assert "cynic" not in page.text
    assert "geese" not in page.text
    club.owner.play("cynic")
    assert "geese, cynic" in club.owner.get(club.url).text


def test_only_on_time_games_of_dates_not_closed_at_joining_earn_points(club, play):
    bo = Visitor()
    play(bo, 10), play(club.owner, 10, misses=2), play(bo, 11, misses=5)
    club.join("Bo", bo)
    bo.post("/stats/import/", {"played": 9, "won": 9, "last_date": "2026-06-09", "confirm": ""})
    play(club.owner, 11, misses=6)
    play(bo, 12, on=15), play(bo, 15, misses=4)
    assert club.rows() == ["1 Bo 2 3 3", "2 Ada 0 4 4"]
    assert club.rows(query="?period=all") == ["1 Ada 0 4 4", "2 Bo 2 3 3"]


def test_winners_are_named_when_the_last_date_closes_and_ties_share(club, play, clock):
    bo = club.join("Bo")
    play(club.owner, 13, misses=1), play(bo, 14, misses=1)
    clock("2026-06-15 11:59")
    assert club.rows("#winners") == []
    clock("2026-06-15 12:00")
    assert club.rows("#winners") == ["Week of June 8 Ada, Bo 5"]
    clock("2026-07-01 12:00")
    assert club.rows("#winners")[-1] == "June 2026 Ada, Bo 5"
    assert club.rows() == ["1 Ada 0 0 5", "1 Bo 0 0 5"]


def test_earlier_winners_are_a_tap_away(club, pin, clock):
    for week in range(13):
        day = date(2026, 6, 17) + timedelta(weeks=week)
        clock(f"{day} 13:00")
        pin("cynic", str(day))
        club.owner.play("cynic", url=f"/play/classic/{day}/")
    clock("2026-09-13 13:00")
    assert "Week of June 15 Ada 6" in club.rows("#winners")
    assert not parse(club.owner.get(club.url)).select("#winners + p")
    clock("2026-09-14 13:00")
    assert "Week of June 15 Ada 6" not in club.rows("#winners")
    link = parse(club.owner.get(club.url)).select_one("#winners + p a")["href"]
    assert "Week of June 15 Ada 6" in club.rows("#winners", query=link)


def test_the_jobs_add_up_a_league_that_nobody_looks_at(club, play, django_assert_num_queries):
    play(club.owner, 10), play(club.owner, 11, misses=1), play(club.owner, 13)
    standings.settle_all()
    with django_assert_num_queries(1):
        standings.settle_all()
    Game.objects.filter(puzzle__date__lt="2026-06-13").delete()  # the page no longer reads them
    assert club.rows() == ["1 Ada 17 17 17"]


def test_weekends_can_be_left_out_and_let_in_again(club, play):
    play(club.owner, 12), play(club.owner, 13), play(club.owner, 14), play(club.owner, 16)
    club.manage(name="Work", skips_weekends="on")
    assert club.rows() == ["1 Ada 6 12 12"]
    assert len(club.owner.get(f"{club.url}export.csv").text.splitlines()) == 3
    club.manage(name="Work")
    assert club.rows() == ["1 Ada 6 24 24"]


def test_a_membership_follows_a_guest_into_an_account_with_its_games(club, play):
    laptop, user = Visitor(), User.objects.create_user("bo")
    laptop.force_login(user)
    club.join("Bo", laptop)
    phone = club.join("Bo's phone")
    play(laptop, 10), play(phone, 11), play(club.owner, 16)
    standings.settle_all()
    assert len(club.rows()) == 3
    phone.force_login(user)
    assert club.rows(viewer=phone) == ["1 Ada 6 6 6", "2 Bo 0 12 12"]
    assert phone.get("/stats/export/").json()["leagues"][0]["nickname"] == "Bo"


def test_the_owner_runs_the_league_and_nobody_else(club):
    bo, cy = club.join("Bo"), club.join("Cy")
    ids = dict(Member.objects.values_list("nickname", "pk"))
    for action in ["manage", "replace-link", "remove", "hand-over", "delete"]:
        assert club.manage(bo, action, name="Mine", member=ids["Cy"]).status_code == 403
    assert bo.get(f"{club.url}export.csv").status_code == 403
    club.manage(action="remove", member=ids["Cy"])
    assert cy.get(club.url).status_code == cy.get(club.invite).status_code == 404
    club.manage(action="hand-over", member=ids["Bo"])
    assert club.manage(name="Mine").status_code == 403
    club.owner.post(f"{club.url}leave/")
    assert club.rows(viewer=bo) == ["1 Bo 0 0 0"]
    club.manage(bo, "delete")
    assert not League.objects.exists()


def test_a_replaced_link_lets_nobody_in(club):
    club.manage(action="replace-link")
    assert Visitor().post(club.invite, {"nickname": "Bo"}).status_code == 404


def test_a_league_outlives_its_owner(club):
    bo, _ = club.join("Bo"), club.join("Cy")
    club.owner.post("/stats/delete/", {"confirm": "on"})
    club.manage(bo, name="Ours")
    assert League.objects.get().name == "Ours"


def test_names_stay_text_in_the_page_and_the_csv(classic, play):
    club = Club(name="<b>Us</b>", nickname="=1+1\u202e<i>")
    play(club.owner, 10)
    page = club.owner.get(club.url)
    assert (text(page, "h1"), text(page, "#standings bdi")) == ("<b>Us</b>", "=1+1<i>")
    lines = club.owner.get(f"{club.url}export.csv").content.decode("utf-8-sig").splitlines()
    assert list(csv.reader(lines))[1] == ["2026-06-10", "'=1+1<i>", "won", "1", "6"]


@pytest.mark.parametrize(
    ("nickname", "reason"),
    [("ADA", "already has"), (" \u200b", "required"), ("x" * 25, "at most 24")],
)
def test_an_unfit_nickname_is_refused(club, nickname, reason):
    assert reason in text(Visitor().post(club.invite, {"nickname": nickname}), ".errorlist")


def test_a_full_league_takes_as_many_queries_as_a_small_one_and_no_more_members(
    club, puzzle, clock
):
    def queries():
        club.owner.get(club.url)
        with CaptureQueriesContext(connection) as captured:
            assert club.owner.get(club.url).status_code == 200
        return len(captured)

    club.owner.play("cynic")
    small, league, game = queries(), League.objects.get(), Game.objects.values().get()
    players = Player.objects.bulk_create(Player() for _ in range(499))
    Member.objects.bulk_create(Member(league=league, player=p, nickname=p.pk) for p in players)
    Game.objects.bulk_create(Game(**game | {"id": None, "player_id": p.pk}) for p in players)
    assert queries() == small
    assert "full" in text(Visitor().post(club.invite, {"nickname": "Late"}), ".errorlist")


def test_making_leagues_and_challenges_is_limited(guest, settings):
    settings.SOLDLE_CREATIONS_PER_HOUR, settings.REDIS_URL = 2, ""
    fields = {"name": "Us", "nickname": "Ada", "word": "solar"}
    urls = ["/leagues/new/", "/challenges/new/"] * 2
    assert [guest.post(url, fields).status_code for url in urls] == [303, 303, 429, 429]


def test_a_league_that_nobody_is_left_in_is_cleared(club):
    Club().owner.post("/stats/delete/", {"confirm": "on"})
    housekeeping.clear_out()
    assert League.objects.get().get_absolute_url() == club.url


def test_the_last_to_leave_takes_the_league_with_them(club):
    club.owner.post(f"{club.url}leave/")
    assert not League.objects.exists()


def test_an_owner_cannot_remove_a_member_of_another_league(club):
    Club()
    assert club.manage(action="remove", member=Member.objects.last().pk).status_code == 404
    assert Member.objects.count() == 2


def test_a_site_without_classic_asks_which_edition_a_league_plays(guest):
    Edition.objects.update(slug="other")
    fields = {"name": "Us", "nickname": "Ada"}
    assert guest.post("/leagues/new/", fields).status_code == 422
    assert guest.post("/leagues/new/", fields | {"edition": "other"}).status_code == 303


@pytest.mark.parametrize("action", ["remove", "hand-over"])
def test_acting_on_a_member_who_has_left_changes_nothing_and_says_so(club, action):
    member = club.join("Bo")
    chosen = Member.objects.get(nickname="Bo").pk
    club.manage(member, action="leave")
    page = club.owner.post(f"{club.url}{action}/", {"member": chosen}, follow=True)
    assert "no longer in this league" in text(page, ".notice")
    assert Visitor().get(club.invite).status_code == 200


def test_what_cannot_be_undone_asks_first(club):
    club.join("Bo")
    page = parse(club.owner.get(f"{club.url}manage/"))
    buttons = {
        each.text.strip(): bool(each.find_parent("details")) for each in page.select("main button")
    }
    assert [name for name, asks in buttons.items() if not asks] == ["Save", "Turn on digest"]
