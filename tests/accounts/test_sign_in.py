import pytest
from django.contrib.sessions.models import Session

from accounts.forms import SignupForm
from accounts.models import Player, User
from accounts.signals import guest_signed_in
from tests.accounts.member import NEW_PASSWORD, PASSWORD, Member, problems
from tests.visitor import board, parse, text


@pytest.mark.parametrize("login", ["ada", "ADA", "Ada@example.org"])
def test_a_player_signs_in_by_username_or_email(ada, guest, login):
    assert guest.sign_in(login)["Location"] == "/"
    assert (guest.name, guest.player_id) == ("ada", ada.player_id)


def test_a_new_account_needs_no_email_and_inherits_the_guests_games_and_settings(guest):
    guest.guess("crane", tz="Europe/Paris")
    guest.post("/settings/", {"theme": "dark", "high_contrast": "on"})
    assert "1 game" in text(guest.get("/accounts/signup/"), "form #guest-summary")
    guest.sign_up()
    player = Player.objects.get()
    assert (player.user.username, player.theme, player.high_contrast) == ("ada", "dark", True)
    assert player.time_zone == "Europe/Paris"
    assert board(guest.get("/")) == ["crane G--Y-"]


def test_an_account_takes_the_guests_chosen_settings_and_help_once_seen(ada, guest):
    guest.post("/settings/", {"theme": "dark"})
    Player.objects.filter(pk=guest.player_id).update(seen_help=True)
    guest.sign_in()
    player = Player.objects.get()
    assert (player.theme, player.seen_help) == ("dark", True)


def test_any_django_sign_in_brings_the_guests_games(guest):
    guest.play("crane")
    guest.force_login(User.objects.create_user("grace"))
    assert Player.objects.get().user.username == "grace"
    assert len(board(guest.get("/"))) == 1


@pytest.mark.parametrize(("claim", "rows"), [({}, 1), ({"not_mine": "on"}, 0)])
class TestTheseArentMine:
    def test_when_signing_up(self, guest, claim, rows):
        guest.play("crane")
        guest.sign_up(**claim)
        assert (guest.name, len(board(guest.get("/")))) == ("ada", rows)

    def test_when_signing_in(self, ada, guest, claim, rows):
        guest.play("crane")
        guest.sign_in(**claim)
        assert (guest.name, len(board(ada.get("/")))) == ("ada", rows)

    def test_across_a_second_factor(self, ada, guest, claim, rows):
        secret = ada.add_authenticator()
        guest.play("crane")
        guest.sign_in(**claim)
        assert (guest.name, board(ada.get("/"))) == (None, [])
        guest.give_code(secret)
        assert (guest.name, len(board(ada.get("/")))) == ("ada", rows)


def test_an_abandoned_sign_in_does_not_disown_the_games_at_the_next(ada, guest):
    ada.add_authenticator()
    guest.play("crane")
    guest.sign_in(not_mine="on")
    guest.sign_up("grace")
    assert (guest.name, len(board(guest.get("/")))) == ("grace", 1)


def test_a_failed_merge_leaves_the_guest_their_session(ada, guest):
    def fail(**signal):
        raise RuntimeError

    guest.play("crane")
    guest_signed_in.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            guest.sign_in()
    finally:
        guest_signed_in.disconnect(fail)
    assert (guest.name, len(board(guest.get("/")))) == (None, 1)


def test_signing_out_leaves_a_fresh_guest(ada):
    ada.post("/settings/", {"theme": "dark"})
    ada.play("crane")
    ada.post("/accounts/logout/")
    page = ada.get("/")
    assert (ada.name, board(page), parse(page).html["data-theme"]) == (None, [], "auto")
    ada.play("cecum")
    assert Player.objects.get(pk=ada.player_id).user is None


def test_an_account_whose_player_is_gone_gets_a_new_one(ada):
    Player.objects.all().delete()
    ada.play("crane")
    assert Player.objects.get().user.username == "ada"


def test_a_session_lasts_400_days_and_play_renews_it(ada, guest, clock):
    assert guest.sign_in().cookies["sessionid"]["max-age"] == 400 * 24 * 3600
    clock("2027-07-01 12:00")
    guest.get("/stats/")
    clock("2028-07-01 12:00")
    assert (guest.name, ada.name) == ("ada", None)


def test_a_signed_in_guess_takes_four_queries(ada, django_assert_num_queries):
    ada.play("crane")
    action, fields = ada.form()
    with django_assert_num_queries(4):
        assert ada.send(action, fields | {"guess": "cecum"}).status_code == 200


def test_looking_at_the_account_pages_stores_nothing(guest):
    for url in ["/accounts/", "/accounts/login/", "/accounts/signup/"]:
        assert guest.get(url).status_code == 200
    assert not Session.objects.exists()


def test_a_username_is_taken_in_any_case(ada, guest):
    assert "taken" in problems(guest.sign_up("Ada"))


def test_an_overlong_address_is_refused(guest):
    assert "at most 254" in problems(guest.sign_up(email="a" * 250 + "@example.org"))


def test_a_common_password_is_refused(guest):
    assert "too common" in problems(guest.sign_up(password1="password", password2="password"))


@pytest.mark.django_db(transaction=True)
def test_of_two_sign_ups_racing_for_a_name_the_second_is_told(monkeypatch):
    def lose_the_race(form, request, save=SignupForm.save):
        User.objects.create_user("ADA")
        return save(form, request)

    monkeypatch.setattr(SignupForm, "save", lose_the_race)
    assert "taken" in problems(Member().sign_up("ada"))


FORMS = {
    "signup/": ["username", "email", "password1", "password2", "next"],
    "login/": ["login", "password", "next"],
    "logout/": ["next"],
    "email/": ["email", "action_add"],
    "email/?remove": ["email", "action_remove"],
    "reauthenticate/": ["password", "next"],
    "password/change/": ["oldpassword", "password1", "password2"],
    "password/reset/": ["email"],
    "password/reset/key/1-%00/": ["password1"],
    "password/reset/key/zzzzzzzzzzzzz-x/": ["password1"],
    "confirm-email/x:y/": ["next"],
    "2fa/totp/activate/": ["code"],
    "2fa/reauthenticate/": ["code"],
    "2fa/webauthn/add/": ["name", "credential"],
    "2fa/webauthn/login/": ["credential"],
    "2fa/webauthn/reauthenticate/": ["credential"],
    f"2fa/webauthn/keys/{10**30}/edit/": ["name"],
}
JUNK = [
    *["", "a\0b", "a\0@example.org", '"\0"@example.org', "é" * 5000, "http://[", "//[x"],
    *["a" * 300 + "@example.org", "1", "[1]", '"x"', '{"id": 1}', '{"response": []}'],
    '{"id": "", "rawId": "", "response": {"clientDataJSON": "e30", "attestationObject": "oA"}}',
    '{"id": "", "rawId": "", "response": {"clientDataJSON": "e30", "authenticatorData": ""}}',
]


@pytest.mark.parametrize("mail", [False, True])
@pytest.mark.parametrize("signed_in", [False, True])
@pytest.mark.slow
def test_malformed_input_is_never_a_server_error(ada, settings, signed_in, mail):
    settings.SOLDLE_SENDS_MAIL, settings.ACCOUNT_RATE_LIMITS = mail, False
    visitor = Member(raise_request_exception=False, headers={"User-Agent": "a\0b"})
    failures = []
    for path, names in FORMS.items():
        if signed_in:
            visitor.sign_in()
            visitor.confirm_access()
        for junk in JUNK:
            fields = dict.fromkeys(names, junk)
            for send in [visitor.get, visitor.post]:
                if send(f"/accounts/{path}", fields).status_code >= 500:
                    failures.append((path, send.__name__, junk[:40]))
    assert failures == []


@pytest.mark.parametrize("target", ["http://[", "https://elsewhere.example/", "/\0", "/a\nb"])
def test_signing_in_leads_only_to_this_site(ada, guest, target):
    location = guest.sign_in(next=target)["Location"]
    assert location.startswith("/")
    assert not location.startswith("//")


def test_changing_the_password_needs_the_old_one(ada):
    fields = {"oldpassword": "wrong", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert "current password" in problems(ada.post("/accounts/password/change/", fields))
    assert User.objects.get().check_password(PASSWORD)


def test_case_is_ignored_beyond_ascii(guest):
    Member().sign_up("Émile")
    assert "taken" in problems(guest.sign_up("émile"))
    guest.sign_in("ÉMILE")
    assert guest.name == "émile"
