import pytest

from accounts.models import Device, User
from tests.accounts.member import NEW_PASSWORD, PASSWORD, Member
from tests.visitor import board

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) Version/18.1 Mobile Safari/604.1"
AGENTS = {
    "Safari on iPhone": IPHONE,
    "Chrome on Android": "Mozilla/5.0 (Linux; Android 10; K) Chrome/131.0 Mobile Safari/537.36",
    "Edge on Windows": "Mozilla/5.0 (Windows NT 10.0) Chrome/131.0 Safari/537.36 Edg/131.0",
    "Firefox on Mac": "Mozilla/5.0 (Macintosh; Intel Mac OS X 14.7) Gecko/20100101 Firefox/133.0",
    "Unknown device": "curl/8.5",
}


@pytest.fixture
def phone(ada):
    member = Member(headers={"User-Agent": IPHONE})
    member.sign_in()
    member.play("crane")
    return member


def is_fresh_guest(member):
    return board(member.get("/")) == [] and member.player_id is None and member.name is None


@pytest.mark.parametrize("name", AGENTS)
def test_a_device_has_a_readable_name(ada, name):
    Member(headers={"User-Agent": AGENTS[name]}).sign_in()
    assert ada.devices()[1:] == [name]


def test_a_device_that_signs_out_leaves_the_list(ada, phone):
    phone.post("/accounts/logout/")
    assert len(ada.devices()) == 1


def test_signing_the_others_out_keeps_this_device(ada, phone):
    ada.post("/accounts/sessions/")
    assert is_fresh_guest(phone)
    assert (ada.name, len(ada.devices())) == ("ada", 1)


def test_a_password_change_signs_the_others_out(ada, phone):
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    phone.post("/accounts/password/change/", fields)
    assert is_fresh_guest(ada)
    ada.sign_in(password=NEW_PASSWORD)
    assert ada.devices() == ["Unknown device", "Safari on iPhone"]
    assert phone.name == "ada"


def test_a_signed_out_device_cannot_guess_in_the_accounts_game(ada, phone):
    action, fields = phone.form()
    ada.post("/accounts/sessions/")
    assert phone.send(action, fields | {"guess": "cecum"}).status_code == 409
    assert len(board(ada.get("/"))) == 1


def test_a_deactivated_account_is_signed_out_and_cannot_sign_in(phone):
    User.objects.update(is_active=False)
    assert is_fresh_guest(phone)
    assert "deactivated" in phone.get(phone.sign_in()["Location"]).text
    assert phone.name is None


@pytest.mark.parametrize("options", [{}, {"update_fields": ["is_active"]}])
def test_reactivating_revives_no_session(phone, options):
    for is_active in [False, True]:
        user = User.objects.get()
        user.is_active = is_active
        user.save(**options)
    assert is_fresh_guest(phone)
    phone.sign_in()
    assert phone.devices() == ["Safari on iPhone"]


def test_a_device_is_seen_again_at_the_daily_renewal(phone, clock):
    clock("2026-06-13 12:00")
    phone.get("/")
    assert Device.objects.get(system="iPhone").last_seen.day == 13


def test_a_new_secret_key_with_a_fallback_keeps_devices_signed_in(ada, phone, settings):
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "new" * 20
    assert (phone.name, len(ada.devices())) == ("ada", 2)
