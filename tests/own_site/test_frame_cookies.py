import pytest
from django.urls import reverse

from accounts.models import Player, User
from games.models import Game
from games.site.framing import NEVER_FRAMED
from tests.visitor import Visitor, board, parse, text

PAPER = "https://paper.example"
EMBEDDED = {"Sec-Fetch-Dest": "iframe", "Sec-Fetch-Site": "cross-site"}
INSIDE = {"Sec-Fetch-Dest": "empty", "Sec-Fetch-Site": "same-origin"}
TAB = {"Sec-Fetch-Dest": "document", "Sec-Fetch-Site": "none"}


@pytest.fixture
def frame(puzzle, set_site):
    """A frame that the paper's page has loaded."""
    set_site(frame_origins=[PAPER])
    frame = Visitor(enforce_csrf_checks=True, headers=INSIDE)
    frame.get("/", headers=EMBEDDED)
    return frame


def attributes(cookies):
    kinds = {"HttpOnly", "Secure", "Partitioned", "SameSite=None", "SameSite=Lax"}
    return {name: kinds & set(each.OutputString().split("; ")) for name, each in cookies.items()}


def test_a_frame_plays_with_partitioned_cookies_of_its_own(frame):
    frame.play("geese")
    assert attributes(frame.cookies) == {
        "frame_csrftoken": {"Secure", "SameSite=None", "Partitioned"},
        "frame_sessionid": {"Secure", "SameSite=None", "Partitioned", "HttpOnly"},
    }
    assert frame.cookies["frame_sessionid"]["max-age"] == 400 * 24 * 3600
    assert len(board(frame.get("/", headers=EMBEDDED))) == 1


@pytest.mark.parametrize("headers", [TAB, EMBEDDED | {"Sec-Fetch-Site": "same-site"}, {}])
def test_tabs_same_site_frames_and_plain_http_keep_lax_cookies(frame, headers):
    visitor = Visitor(headers=headers)
    visitor.play("geese")
    assert attributes(visitor.cookies) == {
        "csrftoken": {"SameSite=Lax"},
        "sessionid": {"SameSite=Lax", "HttpOnly"},
    }
    assert parse(visitor.get("/")).select("#compact[disabled]")


def test_a_site_that_allows_no_frames_neither_reads_nor_sets_their_cookies(frame, set_site):
    frame.play("geese")
    set_site(frame_origins=[])
    page = frame.get("/", headers=EMBEDDED)
    assert board(page) == []
    assert attributes(page.cookies) == {"csrftoken": {"SameSite=Lax"}}
    assert page["X-Frame-Options"] == "DENY"


def test_a_browser_that_ignores_partitions_keeps_the_tab_apart(frame):
    frame.play("geese")
    assert board(frame.get("/", headers=TAB)) == []
    frame.play("crane")  # now with the tab's cookies as well
    assert [row[:5] for row in board(frame.get("/"))] == ["crane"]
    assert Game.objects.count() == 2


def test_another_page_can_neither_send_a_form_nor_fetch_as_the_frames_guest(frame):
    frame.play("geese")
    action, fields = frame.form()
    for destination in ["iframe", "empty", "document"]:
        foreign = EMBEDDED | {"Sec-Fetch-Dest": destination, "Origin": "https://advert.example"}
        twin = frame.twin()
        reply = twin.post(action, fields | {"guess": "cynic"}, headers=foreign)
        assert not any(name.startswith("frame_") for name in reply.cookies)
    assert Game.objects.get().turn_count == 1
    assert board(frame.get("/", headers=EMBEDDED | {"Sec-Fetch-Dest": "script"})) == []


def test_a_frame_that_opens_on_a_page_with_no_form_still_gets_its_cookie(frame):
    assert set(Visitor().get("/about/", headers=EMBEDDED).cookies) == {"frame_csrftoken"}


def test_loading_a_frame_again_keeps_its_token(frame):
    token = frame.cookies["frame_csrftoken"].value
    frame.get("/about/", headers=EMBEDDED)
    assert frame.cookies["frame_csrftoken"].value == token


def test_a_frames_form_needs_its_token(frame):
    assert frame.guess("geese", htmx=False, csrfmiddlewaretoken="").status_code == 403
    assert not Game.objects.exists()


def test_signing_in_never_reaches_a_frames_cookies(frame):
    frame.play("geese")
    User.objects.create_superuser("head", password="correct horse")
    before = frame.cookies["frame_sessionid"].value
    reply = frame.drawn("/accounts/login/")(login="head", password="correct horse")
    assert set(reply.cookies) == {"csrftoken", "sessionid"}
    assert frame.get("/admin/").status_code == 200
    assert parse(frame.get("/", headers=EMBEDDED)).select("#open-in-tab")

    del frame.cookies["csrftoken"], frame.cookies["sessionid"]
    assert frame.cookies["frame_sessionid"].value == before
    assert len(board(frame.get("/"))) == 1
    assert frame.get("/admin/").status_code == 302


def test_a_form_sent_twice_from_a_frame_makes_one_guest_and_gets_the_same_cookie(frame):
    send = frame.drawn("/leagues/new/")
    typed = {"name": "Readers", "nickname": "Ann"}
    twin = frame.twin()
    twin.defaults = frame.defaults
    first, second = send(by=twin, **typed), send(**typed)
    assert Player.objects.count() == 1
    assert attributes(second.cookies) == attributes(first.cookies)
    assert second.cookies["frame_sessionid"].value == first.cookies["frame_sessionid"].value


def test_a_members_only_site_offers_a_tab_in_another_sites_frame(frame, set_site):
    set_site(members_only=True)
    assert "is for members" in text(frame.get("/", headers=EMBEDDED), "main")


def test_a_frames_stats_lead_to_no_page_that_would_act_for_a_tabs_guest(frame):
    frame.play("cynic")
    links = [link["href"] for link in parse(frame.get("/stats/")).select("a[href]")]
    assert links
    assert [link for link in links if link.startswith(NEVER_FRAMED)] == []


def test_a_frames_guest_can_delete_their_data_and_nobody_elses(frame):
    tab = Visitor(headers=TAB)
    tab.play("geese")
    frame.play("cynic")
    url = reverse("erase_embedded")
    for page in ["/stats/", "/privacy/"]:
        assert parse(frame.get(page)).select(f'a[href="{url}"]')
    assert tab.get(url).status_code == tab.post(url, {"confirm": "on"}).status_code == 404
    reply = frame.drawn(url)(confirm="on")
    assert text(frame.get(reply.url), ".notice") == "Your data has been deleted"
    assert (Player.objects.count(), Game.objects.get().outcome) == (1, "playing")


def test_a_frame_is_offered_no_reminder(frame):
    for visitor, is_offered in [(frame, False), (Visitor(), True)]:
        page = visitor.get("/settings/", HTTP_HOST="localhost")
        assert ("Daily reminder" in page.text) == is_offered


def test_the_editions_page_gives_the_code_and_says_what_is_missing(admin, classic, set_site):
    def shown(host="localhost", **options):
        url = reverse("admin:games_edition_change", args=[classic.pk])
        return parse(admin.get(url, HTTP_HOST=host, **options))

    def missing(*host, **options):
        return [each["id"] for each in shown(*host, **options).select("#embed p[id]")]

    assert missing() == ["embed-no-origins"]
    set_site(frame_origins=[PAPER])
    assert missing() == missing("testserver", secure=True) == []
    assert missing("testserver") == ["embed-http"]
    set_site(members_only=True)
    assert missing() == ["embed-members"]

    classic.name = 'The "Daily" <b>'
    classic.save()
    code = shown().select_one("#embed-code").text
    assert f'src="http://localhost{classic.get_absolute_url()}"' in code
    assert 'title="The &quot;Daily&quot; &lt;b&gt;"' in code
