import pytest
from django.core.exceptions import ImproperlyConfigured

from accounts import first_admin
from accounts.models import User

PASSWORD = "correct horse battery"


@pytest.fixture
def create(db, settings):
    def create(name, password):
        settings.SOLDLE_ADMIN_USERNAME, settings.SOLDLE_ADMIN_PASSWORD = name, password
        return first_admin.create()

    return create


def test_the_settings_make_an_admin_who_can_sign_in(create, client):
    create("Host", PASSWORD)
    client.post("/accounts/login/", {"login": "Host", "password": PASSWORD})
    assert client.get("/admin/").status_code == 200


def test_without_the_settings_nobody_is_made(create):
    assert create("", "") is None
    assert not User.objects.exists()


@pytest.mark.parametrize("later", [("host", "another good one"), ("other", PASSWORD), ("host", "")])
def test_a_site_that_has_an_admin_is_left_as_it_is(create, later):
    create("host", PASSWORD)
    assert create(*later) is None
    assert User.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize(
    ("name", "password", "message"),
    [
        ("Ann", PASSWORD, "SOLDLE_ADMIN_USERNAME: That username is taken"),
        ("the host", PASSWORD, "SOLDLE_ADMIN_USERNAME: Enter a valid username"),
        ("host", "...", "SOLDLE_ADMIN_PASSWORD: This password is too short"),
        ("host", "", "Set both"),
        ("", PASSWORD, "Set both"),
    ],
)
def test_a_mistake_is_named_and_no_player_becomes_an_admin(create, name, password, message):
    User.objects.create_user("ann")
    with pytest.raises(ImproperlyConfigured, match=message):
        create(name, password)
    assert list(User.objects.values_list("username", "is_staff")) == [("ann", False)]
