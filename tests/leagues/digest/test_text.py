import json
import re
from datetime import date

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from games.leagues.digest import wording
from games.leagues.digest.names import harmless
from games.leagues.digest.services import SERVICES
from games.leagues.digest.summary import Summary
from games.leagues.standings import Place
from games.models import League, Member
from tests.visitor import Visitor, text

DIGEST = """\
*☀️ Family · Soldle · Classic*

*Scores so far for June 10*
2/6 · Bo, Cy
3/6 · Ada
X/6 · Di

*Points in the week of June 8*
1 · Bo — 5
1 · Cy — 5
3 · Ada — 4

🔥 Group streak: 1 day

Play today’s puzzle
http://testserver/play/classic/"""


@pytest.fixture
def played(club, play):
    play(club.owner, 10, misses=2)
    for nickname, misses in [("Di", 6), ("Bo", 1), ("Cy", 1)]:
        play(club.join(nickname), 10, misses)
    return club.join("Ed")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/services/T1/B1/x", {"text": DIGEST, "unfurl_links": False, "unfurl_media": False}),
        ("/v1/spaces/A/messages?key=k&token=t%3D", {"text": DIGEST}),
        ("/hooks/abc", {"text": DIGEST.replace("*", "**")}),
        (
            "/api/v10/webhooks/1/x",
            {"content": DIGEST.replace("*", "**"), "allowed_mentions": {"parse": []}, "flags": 4},
        ),
    ],
)
def test_each_service_gets_its_own_payload(club, played, chat, run, path, body):
    club.manage(webhook_url=chat.url + path)
    assert run("06-11 09:00") == [body]
    assert chat.received[0].path.removesuffix("?wait=true") == path
    assert chat.received[0].headers.get_content_type() == "application/json"


@pytest.mark.parametrize(
    ("given", "sent"), [("", "?wait=true"), ("?thread_id=2", "?thread_id=2&wait=true")]
)
def test_discord_is_asked_whether_it_saved_the_message(club, chat, run, given, sent):
    club.manage(webhook_url=f"{chat.url}/api/webhooks/1/x{given}")
    run("06-11 09:00")
    assert chat.received[0].path == f"/api/v10/webhooks/1/x{sent}"


def test_teams_gets_an_adaptive_card(club, played, chat, run):
    club.manage(webhook_url=f"{chat.url}/any", service="teams")
    [message] = run("06-11 09:00")
    [attachment] = message["attachments"]
    card = attachment["content"]
    assert (message["type"], card["type"]) == ("message", "AdaptiveCard")
    assert attachment["contentType"] == "application/vnd.microsoft.card.adaptive"
    lines = [block["text"] for block in card["body"]]
    lines += [card["actions"][0]["title"], card["actions"][0]["url"]]
    assert lines == [line.strip("*") for line in DIGEST.splitlines() if line]


def test_any_member_and_nobody_else_can_share_the_same_text(club, played, clock):
    url, plain = f"{club.url}share/", DIGEST.replace("*", "")
    assert text(played.get(url), "#digest-text") == plain  # today's, on the league's first day
    clock("2026-06-11 09:00")
    assert text(played.get(url), "#digest-text") == plain
    assert "June 11\nNobody has finished yet." in text(played.get(f"{url}?day=today"), "pre")
    assert Visitor().get(url).status_code == 404


def test_it_is_in_the_owners_language_and_links_to_the_public_address(hooked, run, settings):
    hooked.manage(webhook_url="", language="fr")
    settings.SOLDLE_URL = "https://words.example.org"
    [body] = run("06-11 12:30")
    assert "Scores du 10 juin**\nPersonne n’a terminé." in body["text"]
    assert body["text"].endswith("\nhttps://words.example.org/play/classic/")


def test_in_hebrew_every_line_but_the_link_runs_right_to_left(hooked, play, run):
    hooked.manage(webhook_url="", language="he")
    play(hooked.owner, 10)
    [body] = run("06-11 09:00")
    assert "\n\u200f1/6 · \u2068Ada\u2069\n" in body["text"]
    assert body["text"].endswith("\nhttp://testserver/play/classic/")


def test_a_hebrew_name_does_not_turn_an_english_line_round(hooked, play, run):
    play(hooked.join("דנה"), 10)
    assert "\n\u200e1 · \u2068דנה\u2069 — 6\n" in run("06-11 09:00")[0]["text"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë O’Neil-Ng 👩‍🚀", "Zoë O’Neil-Ng 👩‍🚀"),
        ("@everyone", "＠everyone"),
        ("<!channel> <users/all>", "＜!channel＞ ＜users/all＞"),
        ("<at>Bo</at> &lt;", "＜at＞Bo＜/at＞ ＆lt;"),
        ("[a](https://b.example)", "［a］(https: //b. example)"),
        ("b。example :wave:", "b。 example : wave:"),
        ("`a` *b* _c_ ~d ||e||", "｀a｀ ＊b＊ ＿c＿ ～d ｜｜e｜｜"),
        ("a\u202eb\n# c", "ab ＃ c"),
        ("דנה", "\u2068דנה\u2069"),
    ],
)
def test_a_name_is_no_mention_markup_or_link(name, shown):
    assert harmless(name) == shown


@given(st.text(st.sampled_from("a.:@<*/ \n\u200b\u200d\u202e\u2069。")))
def test_no_mix_of_marks_leaves_an_address_or_a_mention(name):
    assert not re.search("[@<*\n\u200b\u202e\u2069]|[.:。][^ .]", harmless(name))


def test_every_name_in_a_digest_is_made_harmless(hooked, play, run, set_site, classic):
    set_site(name="@site")
    League.objects.update(name="@league")
    type(classic).objects.update(name="@edition")
    play(hooked.join("@everyone"), 14)
    [body] = run("06-15 13:00")
    assert (body["text"].count("＠"), body["text"].count("@")) == (6, 0)


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("service", SERVICES.values(), ids=SERVICES)
def test_500_members_are_cut_to_fit_and_all_counted(classic, service, language):
    names = [f"{number:03}{'🎉' * 21}" for number in range(500)]
    summary = Summary(
        league=League(name="🎉" * 60, edition=classic),
        day=date(2026, 6, 10),
        scores={f"{turns + 1}/10": names[turns::10] for turns in range(10)},
        may_change=False,
        table=[Place(1, Member(nickname=name), 7) for name in names],
        streak=3,
        won=[],
    )
    with translation.override(language):
        digest = wording.write(summary, "https://words.example.org", longest=service.longest)
        body = service.call("", digest, "https://words.example").body
    payload = json.loads(body)
    assert len(payload.get("content", "").encode("utf-16-le")) <= 2 * 2000
    assert len(payload.get("text", "")) <= 4000
    assert len(body) <= 28_000
    named = len(re.findall(r"\d{3}🎉", body.decode()))
    assert named + sum(map(int, re.findall(r"(?:and|ועוד) (\d+)", body.decode()))) == 2 * 500


def test_all_who_share_a_week_are_named_or_counted(hooked, play, run, monkeypatch):
    monkeypatch.setattr("games.leagues.digest.summary.MOST_NAMES", 1)
    play(hooked.owner, 14), play(hooked.join("Bo"), 14)
    assert "won by Ada and 1 more with" in run("06-15 13:00")[0]["text"]
