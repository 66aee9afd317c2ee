import pytest

from accounts import recovery
from accounts.models import User
from tests.accounts.member import PASSWORD, totp_code


def press(tab, name):
    with tab.expect_navigation():
        tab.get_by_role("button", name=name, exact=True).click()


def submit(tab, button, **fields):
    for name, value in fields.items():
        tab.fill(f"[name={name}]", value)
    press(tab, button)


def sign_up(tab):
    tab.goto("/accounts/signup/")
    fields = {"username": "ada", "email": "ada@example.org"}
    submit(tab, "Create the account", **fields, password1=PASSWORD, password2=PASSWORD)


def sign_out(tab):
    tab.goto("/accounts/")
    press(tab, "Sign out")


def add_passkey(tab):
    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("WebAuthn.enable")
    abilities = dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], True)
    options = {"protocol": "ctap2", "transport": "internal"} | abilities
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
    tab.goto("/accounts/2fa/webauthn/add/")
    submit(tab, "Confirm", password=PASSWORD)
    press(tab, "Add the passkey")
    tab.expect(".codes li").to_have_count(10)


@pytest.mark.parametrize(("not_mine", "row"), [(False, "crane"), (True, "")])
def test_a_passkey_signs_in_and_honours_these_arent_mine(tab, not_mine, row):
    sign_up(tab)
    add_passkey(tab)
    sign_out(tab)
    tab.begin().play("crane")
    tab.goto("/accounts/login/")
    tab.set_checked("[name=not_mine]", not_mine)
    press(tab, "Use a passkey")
    tab.expect("#status").to_contain_text("Signed in as ada")
    tab.expect_row(0, row)


def test_a_passkey_also_follows_a_password_and_no_page_asks_for_an_app(tab):
    sign_up(tab)
    add_passkey(tab)
    for path in ["reauthenticate/", "2fa/reauthenticate/"]:
        tab.goto(f"/accounts/{path}")
        tab.expect("main").to_contain_text("recovery code")
        tab.expect("main").not_to_contain_text("authenticator")
    sign_out(tab)
    tab.goto("/accounts/login/")
    submit(tab, "Sign in", login="ada", password=PASSWORD)
    tab.expect("main").to_contain_text("Use your passkey")
    tab.expect("main").not_to_contain_text("authenticator")
    press(tab, "Use a passkey")
    tab.expect("#status").to_contain_text("Signed in as ada")


def test_at_an_ip_address_the_page_says_what_passkeys_need(device, live_server):
    tab = device()
    tab.goto(live_server.url.replace("localhost", "127.0.0.1") + "/accounts/login/")
    tab.click("#passkey_login")
    tab.expect("#passkey-note").to_contain_text("https or localhost")


@pytest.mark.parametrize(("scheme", "mail"), [("light", True), ("dark", False)])
def test_every_account_page_is_accessible_and_fits_a_phone(device, puzzle, settings, scheme, mail):
    settings.SOLDLE_SENDS_MAIL = mail
    tab = device(color_scheme=scheme).begin()

    def check(*paths):
        for path in paths or [None]:
            if path is not None:
                assert tab.goto(path if path.startswith("/") else f"/accounts/{path}").ok
            tab.expect("header .brand").to_be_visible()
            assert (tab.url, tab.violations(), tab.overflows()["x"]) == (tab.url, [], False)

    tab.play("crane")
    check("", "login/", "inactive/", "password/reset/key/1-x/")
    check(*["password/reset/", "password/reset/done/"] * mail, "signup/")
    submit(tab, "Create the account", username="a b", password1="short", password2="other")
    check()
    sign_up(tab)
    check("", "sessions/", "email/", "password/change/", "logout/", "reauthenticate/")
    add_passkey(tab)
    key = f"2fa/webauthn/keys/{User.objects.get().authenticator_set.get(type='webauthn').pk}"
    check("2fa/", "2fa/webauthn/add/", f"{key}/edit/", f"{key}/remove/", "2fa/recovery-codes/")
    check("2fa/recovery-codes/generate/", "2fa/webauthn/reauthenticate/", "2fa/totp/activate/")
    submit(tab, "Turn it on", code=totp_code(tab.inner_text("#secret")))
    check("2fa/totp/deactivate/", "2fa/reauthenticate/")
    sign_out(tab)
    check(recovery.reset_path(User.objects.get()))
    tab.goto("/accounts/login/")
    submit(tab, "Sign in", login="ada", password=PASSWORD)
    check()


def test_the_admin_works_under_the_strict_policy(device):
    User.objects.create_superuser("root", password=PASSWORD)
    tab = device(viewport={"width": 1280, "height": 800})
    tab.goto("/admin/accounts/user/")
    submit(tab, "Sign in", login="root", password=PASSWORD)
    tab.click("#result_list tbody a")
    tab.expect("#id_groups_from").to_be_visible()  # built by the admin's scripts
    tab.get_by_role("link", name="Create a reset link").click()
    press(tab, "Create the link")
    tab.expect("#reset-link").to_contain_text("/accounts/password/reset/key/")
    for path in ["", "accounts/user/add/", "password_change/"]:
        assert tab.goto(f"/admin/{path}").ok
