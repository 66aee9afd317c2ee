import pytest

from tests.accounts.member import Member, problems


def test_five_wrong_passwords_close_an_account_for_five_minutes(ada, guest, clock):
    for port in range(8001, 8006):
        response = guest.sign_in(password="wrong", headers={"Host": f"testserver:{port}"})
        assert "don’t match" in problems(response)
    assert "Too many" in problems(Member(REMOTE_ADDR="192.0.2.9").sign_in())
    clock("2026-06-10 12:06")
    guest.sign_in()
    assert guest.name == "ada"


def test_wrong_codes_are_limited_too(ada, guest):
    secret = ada.add_authenticator()
    guest.sign_in()
    for _ in range(5):
        guest.post("/accounts/2fa/authenticate/", {"code": "wrong"})
    assert "Too many" in problems(guest.give_code(secret))


@pytest.mark.slow
def test_a_class_behind_one_address_signs_up_mistypes_and_signs_in(db):
    for number in range(60):
        name, pupil = f"pupil{number}", Member()
        assert Member().sign_up(name).status_code == 302
        pupil.sign_in(name, "wrong")
        assert pupil.sign_in(name).status_code == 302


@pytest.mark.parametrize(("proxies", "status"), [(0, 429), (1, 200)])
def test_a_forwarded_address_counts_only_behind_a_proxy(guest, settings, proxies, status):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}
    guest.sign_in(headers={"X-Forwarded-For": "192.0.2.1"})
    spoofed = guest.sign_in(headers={"X-Forwarded-For": "192.0.2.7, 192.0.2.1"})
    assert (spoofed.status_code, "Soldle" in spoofed.text) == (429, True)
    assert guest.sign_in(headers={"X-Forwarded-For": "192.0.2.2"}).status_code == status


@pytest.mark.parametrize("forwarded", ["192.0.2.1", "nonsense, 192.0.2.1"])
def test_a_request_that_skipped_a_proxy_still_signs_in(ada, guest, settings, forwarded):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    guest.sign_in(headers={"X-Forwarded-For": forwarded})
    assert guest.name == "ada"
