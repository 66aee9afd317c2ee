"""Every form is safe to send twice."""

import json
import re
from itertools import compress
from types import SimpleNamespace

import pytest
import time_machine
from django.contrib.messages import WARNING
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import recovery
from accounts.messages import SessionStorage
from accounts.models import Device, Player, Receipt, User
from games.models import Challenge, Edition, League, Member, Room, Transfer, Word, WordSet
from soldle.middleware import resends
from tests.accounts.member import NEW_PASSWORD, PASSWORD
from tests.accounts.member import Member as Browser
from tests.site.routes import urls
from tests.threads import at_once
from tests.visitor import board, fields_of, parse

pytestmark = pytest.mark.usefixtures("puzzle")

SIGN_UP = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
TYPED = {
    "name": "Sundays",
    "slug": "sundays",
    "nickname": "Grace",
    "word": "solar",
    "text": "solar",
    "words": "knoll",
    "guess": "crane",
    "username": "grace",
    "login": "ada",
    "email": "grace@example.org",
    "language": "en",
    **dict.fromkeys(["password", "oldpassword"], PASSWORD),
    **dict.fromkeys(["password1", "password2"], NEW_PASSWORD),
}
WRITE = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) "?(\w+)')
BOOKKEEPING = {"accounts_receipt", "django_session", "soldle_cache", "django_admin_log"}
A_GUESTS_OWN = {"accounts_player", "games_game", "games_puzzle", "games_stats"}


def browser():
    return Browser(enforce_csrf_checks=True)


def start_league(owner):
    url = owner.drawn("/leagues/new/")(name="Family", nickname="Ada")["Location"]
    return parse(owner.get(url)).select_one("a#invite")["href"]


def filled_forms(page, url):
    """Each form that posts, once for each of its buttons."""
    for form in parse(page).select("form[method=post]"):
        fields = fields_of(form)
        fields |= {name: TYPED[name] for name in fields.keys() & TYPED if not fields[name]}
        fields |= {box["name"]: "on" for box in form.select("[type=checkbox][required]")}
        for menu in form.select("select[required]"):
            fields[menu["name"]] = fields[menu["name"]] or menu("option")[-1]["value"]
        for button in form.select("button:not([type=button]), [type=submit]")[:2]:
            pressed = {button["name"]: button.get("value", "")} if button.get("name") else {}
            yield button.get("formaction") or form.get("action") or url, fields | pressed


def tables_written(send):
    with CaptureQueriesContext(connection) as queries:
        response = send()
    writes = (WRITE.match(query["sql"]) for query in queries)
    return response, {write[1] for write in writes if write} - BOOKKEEPING


def cookies(response):
    return {name: cookie.output() for name, cookie in response.cookies.items()}


def rows(tables):
    """Without their versions, which only tell caches and streams to look again."""
    found = set()
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"SELECT * FROM {table}")
            is_kept = [column[0] != "version" for column in cursor.description]
            found |= {f"{table} {[*compress(row, is_kept)]}" for row in cursor.fetchall()}
    return found


def notices(visitor):
    return [str(message) for message in unread(visitor)]


def unread(visitor):
    return list(SessionStorage(SimpleNamespace(session=visitor.session)))


def send_twice(sender, action, fields, *, is_reply_lost):
    """Checks that the second copy changes nothing and ends well. Returns what the first wrote."""
    tapper, receipts = sender.twin(), set(Receipt.objects.values_list("pk"))
    first, work = tables_written(lambda: tapper.post(action, fields))
    has_receipt = bool(set(Receipt.objects.values_list("pk")) - receipts)
    before, said = rows(work), unread(tapper)
    tapper = sender.twin() if is_reply_lost else tapper
    again, more = tables_written(lambda: tapper.post(action, fields))
    if not work:
        return work
    assert again.status_code == first.status_code, action
    problems = [each for each in unread(tapper) if each.level >= WARNING and each not in said]
    assert problems == [], action
    if has_receipt:
        assert (more, again.get("Location")) == (set(), first.get("Location")), action
        assert cookies(again) == cookies(first), action
    elif is_reply_lost and "sessionid" not in sender.cookies:
        assert work <= A_GUESTS_OWN, action  # which leaves an unused guest for the jobs to clear
    else:
        assert (more - work, rows(work) ^ before) == (set(), set()), action
    return work


@pytest.mark.parametrize(
    ("kind", "among_them"),
    [
        ("newcomer", ["/accounts/signup/", "/accounts/login/", "/leagues/join/", "/transfer/"]),
        (
            "owner",
            [
                "/leagues/new/",
                "/remove/",
                "/delete/",
                "/challenges/new/",
                "/logout/",
                "/start/",
                "/sets/",
            ],
        ),
        ("admin", ["/edition/add/", "/word/add/", "/user/add/", "/schedule/2026-06-10/"]),
    ],
)
@pytest.mark.slow
def test_a_form_on_any_route_does_its_work_once_and_ends_as_the_first_did(puzzle, kind, among_them):
    owner, friend = browser(), browser()
    owner.drawn("/accounts/signup/")(**SIGN_UP)
    friend.drawn(start_league(owner))(nickname="Bo")
    owner.drawn("/challenges/new/")(word="cecum")
    owner.drawn("/sets/new/")(name="Week 3", words="cecum", language="en")
    owner.drawn("/rooms/new/")(nickname="Al")
    friend.drawn("/transfer/")(create="")
    owner.drawn("/accounts/reauthenticate/")(password=PASSWORD)
    sender, league = owner if kind == "owner" else browser(), League.objects.get()
    if kind == "admin":
        sender.force_login(User.objects.create_superuser("root"))
    codes = [
        league.code,
        league.invite_code,
        Challenge.objects.get().code,
        Transfer.objects.get().code,
    ]
    ids = [puzzle.edition_id, Word.objects.first().pk, User.objects.first().pk, league.pk]
    values = {
        "slug": ["classic"],
        "code": codes,
        "rooms/code": [Room.objects.get().code],
        "s/code": [WordSet.objects.get().invite_code],
        "sets/code": [WordSet.objects.get().code],
        "day": ["2026-06-10"],
        "number": [1],
        "picture": ["logo"],
        "app_label": ["games"],
        **dict.fromkeys(["pk", "id", "object_id", "content_type_id", "user_id"], sorted(set(ids))),
        **dict.fromkeys(["key", "uidb36", "url"], ("1",)),
    }

    worked, seen = [], set()
    for url in urls(values):
        if url.startswith("/admin/") != (kind == "admin"):
            continue
        for action, fields in filled_forms(sender.get(url), url):
            if (action, *sorted(fields)) in seen:
                continue
            seen.add((action, *sorted(fields)))
            for is_reply_lost in (True, False):
                with transaction.atomic(), time_machine.travel(timezone.now(), tick=False):
                    work = send_twice(sender, action, fields, is_reply_lost=is_reply_lost)
                    transaction.set_rollback(True)
                if not work:
                    break
                worked.append(action)
    assert [part for part in among_them if not any(part in action for action in worked)] == []


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_on_sign_up_ends_signed_in_with_the_streak():
    guest = browser()
    guest.play("cynic")
    send, taps = guest.drawn("/accounts/signup/"), [guest.twin() for _ in range(3)]
    at_once(lambda tap: send(by=tap, **SIGN_UP), taps)
    assert [(tap.name, tap.figures()["streak"]) for tap in taps] == [("ada", 1)] * 3
    assert (Player.objects.count(), Device.objects.count()) == (1, 1)


def test_a_newcomer_who_joins_twice_is_one_member_who_can_play():
    newcomer = browser()
    send = newcomer.drawn(start_league(browser()))
    send(by=newcomer.twin(), nickname="Bo")
    assert newcomer.get(send(nickname="Bo")["Location"]).status_code == 200
    assert Member.objects.get(nickname="Bo").player_id == newcomer.player_id


def test_a_newcomer_who_opens_the_link_again_after_a_lost_reply_is_no_ghost():
    newcomer, invite = browser(), start_league(browser())
    send = newcomer.drawn(invite)
    send(by=newcomer.twin(), nickname="Bo")
    newcomer.drawn(invite)(nickname="Bo")
    assert Member.objects.get(nickname="Bo").player_id == newcomer.player_id
    assert "already has that nickname" in browser().drawn(invite)(nickname="Bo").text


def test_a_page_fetched_between_a_lost_sign_up_and_its_resend_loses_nothing():
    guest = browser()
    guest.play("cynic")
    send = guest.drawn("/accounts/signup/")
    send(by=guest.twin(), **SIGN_UP)
    guest.get("/")
    send(**SIGN_UP)
    assert (guest.name, guest.figures()["streak"]) == ("ada", 1)


def test_a_reset_link_saved_twice_has_not_expired():
    link = recovery.reset_path(User.objects.create_user("ada", password=PASSWORD))
    visitor = browser()
    send = visitor.drawn(visitor.get(link)["Location"])
    for by in (visitor.twin(), visitor):
        send(by=by, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    assert visitor.name == "ada"


@pytest.mark.parametrize("htmx", [True, False])
def test_a_guess_takes_no_receipt_and_sent_twice_leaves_the_same_board(htmx):
    newcomer = browser()
    for word in ["crane", "cecum"]:
        action, fields = newcomer.form()
        with CaptureQueriesContext(connection) as queries:
            for by in (newcomer.twin(), newcomer):
                assert by.send(action, fields | {"guess": word}, htmx).status_code < 400
        assert [query for query in queries if "receipt" in query["sql"]] == []
    assert board(newcomer.get("/")) == ["crane G--Y-", "cecum G-Y--"]


@pytest.mark.parametrize("htmx", [True, False])
def test_a_newcomers_first_guess_sent_twice_is_one_game_in_a_challenges_results(htmx):
    url = browser().drawn("/challenges/new/")(word="cecum")["Location"]
    newcomer = browser()
    action, fields = newcomer.form(url)
    for by in (newcomer.twin(), newcomer):
        by.send(action, fields | {"guess": "crane"}, htmx)
    assert Challenge.objects.get().games.get().player_id == newcomer.player_id


def test_an_admins_pop_up_adds_once(classic):
    admin = browser()
    admin.force_login(User.objects.create_superuser("root"))
    send = admin.drawn("/admin/games/edition/add/?_popup=1", "#edition_form")
    for _ in range(2):
        send(name="Sundays", word_list=classic.word_list_id)
    assert Edition.objects.filter(name="Sundays").count() == 1


def test_a_resend_after_the_reply_arrived_is_not_out_of_date():
    visitor = browser()
    send = visitor.drawn("/accounts/signup/")
    assert [send(**SIGN_UP)["Location"] for _ in range(2)] == ["/", "/"]
    assert visitor.name == "ada"


def test_another_browser_gets_no_cookies_from_a_copy_of_the_form():
    owner, other = browser(), browser()
    other.get("/")
    send = owner.drawn("/accounts/signup/")
    send(**SIGN_UP)
    assert (send(by=other, **SIGN_UP).status_code, other.name) == (403, None)
    assert owner.session.session_key.encode() not in b"".join(
        Receipt.objects.values_list("reply", flat=True)
    )


def test_a_resend_after_signing_out_does_not_bring_the_old_session_back():
    visitor = browser()
    send = visitor.drawn("/accounts/signup/")
    send(**SIGN_UP)
    visitor.drawn("/accounts/logout/")()
    visitor.play("crane")
    assert send(**SIGN_UP).status_code == 403
    assert board(visitor.get("/")) == ["crane G--Y-"]


def test_the_same_fields_on_a_new_page_are_a_new_wish():
    setter = browser()
    for _ in range(2):
        setter.drawn("/challenges/new/")(word="cecum")
    assert Challenge.objects.count() == 2


def test_going_back_to_an_earlier_form_saves_it_again():
    player = browser()
    earlier = player.drawn("/settings/")
    earlier(theme="dark")
    player.drawn("/settings/")(theme="light")
    earlier(theme="dark")
    assert Player.objects.get().theme == "dark"


def test_a_refused_form_can_be_sent_again():
    User.objects.create_user("ada")
    visitor = browser()
    send = visitor.drawn("/accounts/signup/")
    assert "taken" in send(**SIGN_UP).text
    User.objects.all().delete()
    assert send(**SIGN_UP).status_code == 302


def test_a_copy_waits_for_work_under_way_and_takes_over_from_a_dead_worker(clock, monkeypatch):
    monkeypatch.setattr(resends, "WAIT_SECONDS", 0.2)
    setter = browser()
    setter.play("crane")
    send = setter.drawn("/challenges/new/")
    send(by=setter.twin(), word="cecum")
    Challenge.objects.all().delete(), Receipt.objects.update(reply=None)
    assert "already sent" in send(word="cecum").text
    clock("2026-06-10 12:02")
    assert (send(word="cecum").status_code, Challenge.objects.count()) == (303, 1)


def test_receipts_are_cleared_out_after_an_hour(clock):
    browser().drawn("/challenges/new/")(word="cecum")
    for time, is_kept in [("12:59", True), ("13:02", False)]:
        clock(f"2026-06-10 {time}")
        call_command("housekeep", "games.tasks.clear_out")
        assert Receipt.objects.exists() == is_kept


@pytest.fixture
def teacher():
    teacher = browser()
    teacher.force_login(User.objects.create_user("teacher"))
    return teacher


def test_a_file_with_the_same_name_and_size_is_told_apart_by_its_contents(teacher):
    send = teacher.drawn("/sets/new/")
    for word in [b"freind", b"friend", b"friend"]:
        send(name="Week 3", language="en", file=SimpleUploadedFile("words.txt", word))
    made = [each.entries()[0].key for each in WordSet.objects.order_by("pk")]
    assert made == ["freind", "friend"]


def test_a_set_is_closed_again_from_the_page_that_closed_it_before(teacher):
    url = teacher.drawn("/sets/new/")(name="Week 3", words="cecum", language="en")["Location"]
    close = teacher.drawn(url, "[action$='/close/']")
    close()
    teacher.drawn(url, "[action$='/reopen/']")()
    close()
    assert WordSet.objects.get().is_closed


def test_each_child_can_enter_and_leave_a_tablet_by_the_same_pages(teacher):
    teacher.drawn("/sets/new/")(name="Week 3", words="cecum", language="en")
    tablet, invite = browser(), WordSet.objects.get().get_invite_url()
    enter = tablet.drawn(invite)
    enter(nickname="Ada")
    leave = tablet.drawn(tablet.get(invite)["Location"], "#who")
    leave()
    assert parse(enter(nickname="Ada")).select("#pin")
    enter(nickname="Bo")
    leave()
    assert parse(tablet.get(invite)).select("[name=nickname]")


@pytest.mark.parametrize("model", [League, Challenge, WordSet])
def test_what_was_deleted_twice_can_be_made_again_from_the_first_form(teacher, model):
    folder = {League: "leagues", Challenge: "challenges", WordSet: "sets"}[model]
    make = teacher.drawn(f"/{folder}/new/")
    delete = make(**TYPED)["Location"] + "delete/"
    token = {"csrfmiddlewaretoken": teacher.cookies["csrftoken"].value}
    stranger = Browser()
    stranger.force_login(User.objects.create_user("stranger"))
    assert stranger.post(delete).status_code == 404
    assert [teacher.post(delete, token).status_code for _ in range(2)] == [303, 303]
    assert len(notices(teacher)) == len(set(notices(teacher)))
    assert not model.objects.exists()
    assert teacher.get(make(**TYPED)["Location"]).status_code == 200


def test_someone_who_left_twice_can_join_again_from_the_first_form():
    member = browser()
    join = member.drawn(start_league(browser()))
    leave = member.drawn(join(nickname="Bo")["Location"], "[action$='/leave/']")
    assert [leave().status_code for _ in range(2)] == [303, 303]
    assert notices(member) == ["You have left the league."]
    assert member.get(join(nickname="Bo")["Location"]).status_code == 200


def test_a_receipt_of_release_0_2_0_is_never_read():
    setter = browser()
    setter.play("crane")
    token = parse(setter.get("/challenges/new/")).select_one("[name=csrfmiddlewaretoken]")["value"]
    values = json.dumps([[token], ["/challenges/new/", [["word", ["cecum"]]], []]])
    key = salted_hmac("soldle.middleware.resends.key", values, algorithm="sha256").hexdigest()
    Receipt.objects.create(form=key, reply=b"a pickle")
    for _ in range(2):
        reply = setter.post("/challenges/new/", {"csrfmiddlewaretoken": token, "word": "cecum"})
    assert (reply.status_code, Challenge.objects.count()) == (303, 1)
