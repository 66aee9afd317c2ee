from datetime import UTC, datetime
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from games.models import League
from tests.lists import MISSES
from tests.visitor import Visitor

# Each plays at an hour when it is another date in UTC, or for one of the others.
HOURS = {
    "Ada": ("Pacific/Auckland", 7),
    "Bo": ("Europe/London", 18),
    "Cy": ("America/Los_Angeles", 23),
}
# By date in June, from Monday to Sunday: the answer, and each player's misses before it.
WEEK = {
    15: ("cynic", {"Ada": 1, "Bo": 0, "Cy": 2}),
    16: ("knoll", {"Ada": 0, "Bo": 6}),
    17: ("cynic", {"Cy": 0}),
    18: ("knoll", {"Bo": 0}),
    19: ("cynic", {"Ada": 1}),
    20: ("knoll", {"Bo": 1}),
    21: ("cynic", {"Ada": 2, "Cy": 0}),
}


def start_league(tab, nickname):
    tab.goto("/leagues/new/")
    assert tab.violations() == []
    tab.get_by_label("League name").fill("Family")
    tab.get_by_label("Your nickname").fill(nickname)
    tab.keyboard.press("Enter")
    return tab.locator("#invite").inner_text()


def join(tab, invite, nickname):
    tab.goto(invite)
    tab.get_by_label("Your nickname").fill(nickname)
    tab.get_by_role("button", name="Join").click()
    tab.expect("#standings").to_be_visible()


def test_three_players_in_three_zones_play_a_week(device, pin, clock):
    for day, (answer, _) in WEEK.items():
        pin(answer, f"2026-06-{day}")
    tabs = {name: device(timezone_id=zone).begin() for name, (zone, _) in HOURS.items()}
    ada, bo, cy = tabs.values()
    invite = start_league(ada, "Ada")
    join(bo, invite, "Bo"), join(cy, invite, "Cy")
    league = ada.url

    def moment(day, name):
        zone, hour = HOURS[name]
        return datetime(2026, 6, day, hour, tzinfo=ZoneInfo(zone)).astimezone(UTC)

    for when, day, name in sorted((moment(d, n), d, n) for d in WEEK for n in WEEK[d][1]):
        clock(when.isoformat())
        tab, (answer, misses) = tabs[name], WEEK[day]
        if (day, name) == (15, "Cy"):  # by now it is Tuesday for Ada, who has played that too
            tab.goto(league)
            tab.expect(".glimpses b").to_have_text(["1/6", "2/6"])
            assert "cynic" not in tab.content()
        tab.goto("/")
        tab.expect(f"soldle-game[zone='{HOURS[name][0]}']").to_have_attribute(
            "date", f"2026-06-{day}"
        )
        tab.play(*[*MISSES[: misses[name]], answer][:6])

    cy.goto(league)  # late on Sunday, and the week is not over everywhere
    cy.expect(".glimpses small").to_have_text(["cynic", f"{MISSES[0]}, {MISSES[1]}, cynic"])
    cy.expect("#standings tbody tr").to_have_text(["1Ada202020", "2Bo171717", "3Cy161616"])
    cy.expect("#winners").to_have_count(0)
    clock("2026-06-22 12:00")
    bo.goto(league)
    bo.expect("#winners th, #winners td").to_have_text(["Week of June 15", "Ada", "20"])
    assert (bo.violations(), bo.overflows()["x"]) == ([], False)


def test_the_owners_buttons_each_do_their_own_job(device, tab):
    invite = start_league(tab, "Ada")
    for nickname in ["Bo", "Cy"]:
        join(device(), invite, nickname)

    def manage(button, member=""):
        tab.get_by_role("link", name="Manage").click()
        tab.get_by_label("Member").select_option(label=member)
        assert tab.violations() == []
        tab.locator("summary", has_text=button).click()
        tab.get_by_role("button", name=button).click()
        tab.expect("#standings").to_be_visible()

    manage("Replace invite link")
    assert tab.locator("#invite").inner_text() != invite
    manage("Remove", "Bo")
    manage("Make owner", "Cy")
    tab.expect("#standings tbody th").to_have_text(["Ada", "Cy"])
    assert League.objects.get().owner().nickname == "Cy"


def test_a_friend_takes_a_challenge(device, tab):
    tab.goto("/challenges/new/")
    tab.get_by_label("Your word").fill("Bartholomew")
    tab.keyboard.press("Enter")
    friend = device().begin(tab.locator("#invite").inner_text())
    assert friend.overflows() == {"x": False, "y": False}
    friend.play("bartholomew")
    friend.get_by_label("Add your name").fill("Bo")
    assert friend.violations() == []
    friend.keyboard.press("Enter")
    friend.expect("#status").to_contain_text("Saved")

    tab.reload()
    tab.expect(".glimpses bdi").to_have_text("Bo")
    assert tab.violations() == []


def test_a_newcomers_today_is_their_own_before_they_have_played(device, puzzle, clock):
    clock("2026-06-11 02:00")  # still the 10th in Los Angeles
    ada, bo = (device(timezone_id="America/Los_Angeles") for _ in range(2))
    invite = start_league(ada, "Ada")
    ada.begin().play("cynic")
    join(bo, invite, "Bo")
    bo.expect(".glimpses bdi").to_have_text("Ada")


def test_a_guess_on_a_deleted_challenge_says_that_it_is_gone(device, tab):
    tab.goto("/challenges/new/")
    tab.get_by_label("Your word").fill("Zelda")
    tab.keyboard.press("Enter")
    friend = device().begin(tab.locator("#invite").inner_text())
    tab.locator("form summary").click()
    with tab.expect_navigation():
        tab.get_by_role("button", name="Delete challenge").click()
    friend.enter("crane")
    friend.expect("h1").to_have_text("Challenge not found")


def test_long_names_break_no_date_in_past_winners(device, pin, clock):
    pin("cynic", "2026-11-18")
    clock("2026-11-18 12:00")
    tab = device().begin()
    invite = start_league(tab, "Ada")
    league = tab.url
    for number in range(4):
        winner = Visitor()
        winner.post(urlsplit(invite).path, {"nickname": f"A rather long nickname {number}"})
        winner.play("cynic")
    clock("2026-12-03 12:00")
    tab.goto(league)
    lines_of_november = """cells => cells.map((cell) => {
        const word = new Range(), start = cell.textContent.indexOf("November");
        word.setStart(cell.firstChild, start), word.setEnd(cell.firstChild, start + 8);
        return word.getClientRects().length;
    })"""
    assert tab.locator("#winners th").evaluate_all(lines_of_november) == [1, 1]
    assert not tab.overflows()["x"]
