import time

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

from tests.visitor import Visitor, parse, text

PASSWORD = "sunrise over quay"
NEW_PASSWORD = "sunset over dunes"


def totp_code(secret, steps_ahead=0):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30 + steps_ahead))


def problems(response):
    return " ".join(found.text for found in parse(response).select("[role=alert], .error"))


class Member(Visitor):
    """A visitor who also uses the account pages."""

    def sign_up(self, username="ada", **fields):
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        return self.post("/accounts/signup/", {"username": username} | passwords | fields)

    def sign_in(self, login="ada", password=PASSWORD, headers=None, **fields):
        fields |= {"login": login, "password": password}
        return self.post("/accounts/login/", fields, headers=headers)

    def confirm_access(self):
        self.post("/accounts/reauthenticate/", {"password": PASSWORD})

    def add_authenticator(self):
        self.confirm_access()
        secret = text(self.get("/accounts/2fa/totp/activate/"), "#secret")
        self.post("/accounts/2fa/totp/activate/", {"code": totp_code(secret)})
        return secret

    def give_code(self, secret):
        return self.post("/accounts/2fa/authenticate/", {"code": totp_code(secret, 1)})

    def reset_password(self, link, **fields):
        form = parse(self.get(link, follow=True)).select_one("main form")
        return self.post(
            form["action"], {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD} | fields
        )

    def devices(self):
        return [name.text for name in parse(self.get("/accounts/sessions/")).select("#devices b")]

    @property
    def name(self):
        """Whom the account page says this is: None for a guest."""
        found = parse(self.get("/accounts/")).select_one("main > p > b")
        return found and found.text
