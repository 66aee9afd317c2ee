"""A real OpenID Connect provider on loopback, and a visitor who goes there and back."""

import json
import threading
from contextlib import contextmanager

import jwt
import oidc_provider_mock
import requests
from jinja2 import ChoiceLoader, DictLoader
from werkzeug import Request, Response
from werkzeug.serving import make_server

from accounts.sso import calls
from accounts.sso.provider import discover
from tests.accounts.member import Member

LONGEST_HANG_SECONDS = 10
DISCOVERY, TOKEN = "/.well-known/openid-configuration", "/oauth2/token"


class Provider:
    """`faults` maps a path to a WSGI application that answers in the provider's place."""

    def __init__(self):
        self.app = oidc_provider_mock.app(require_client_registration=True)
        # Its own layout would have the browser fetch a stylesheet from the internet.
        layout = DictLoader({"_base.html": "{% block content %}{% endblock %}"})
        self.app.jinja_env.loader = ChoiceLoader([layout, self.app.jinja_env.loader])
        self.server = make_server("127.0.0.1", 0, self, threaded=True)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.faults = {}
        self.asked = []
        self.is_hanging, self.released = threading.Event(), threading.Event()

    def __call__(self, environ, start_response):
        self.asked.append(environ["PATH_INFO"])
        return self.faults.get(environ["PATH_INFO"], self.app)(environ, start_response)

    def hang(self, environ, start_response):
        self.is_hanging.set()
        self.released.wait(LONGEST_HANG_SECONDS)
        return self.app(environ, start_response)

    def rewrite(self, path, change):
        """Update the JSON that it answers at `path` with what `change` makes of it."""

        @Request.application
        def rewritten(request):
            reply = Response.from_app(self.app, request.environ)
            return Response(json.dumps(reply.json | change(reply.json)), mimetype=reply.mimetype)

        self.faults[path] = rewritten

    def imitate_google(self):
        """Take Google's issuer, send no `auth_time`, and allow only the prompts that it lists."""
        issuer = "https://accounts.google.com"

        def without_auth_time(tokens):
            claims = jwt.decode(tokens["id_token"], options={"verify_signature": False})
            del claims["auth_time"]
            return {"id_token": jwt.encode(claims | {"iss": issuer}, "a key" * 8)}

        @Request.application
        def authorize(request):
            if request.args.get("prompt") not in (None, "none", "consent", "select_account"):
                return Response("Invalid prompt", 400)
            return self.app

        self.rewrite(DISCOVERY, lambda _: {"issuer": issuer})
        self.rewrite(TOKEN, without_auth_time)
        self.faults["/oauth2/authorize"] = authorize

    def knows(self, subject, **claims):
        requests.put(f"{self.url}/users/{subject}", json=claims).raise_for_status()

    def serve(self, settings, site="http://testserver"):
        """Register the site, as an operator would, and give it the settings."""
        addresses = {"redirect_uris": [f"{site}/accounts/sso/callback/"]}
        client = requests.post(f"{self.url}/oauth2/clients", json=addresses).json()
        settings.SOLDLE_OIDC_URL, settings.SOLDLE_OIDC_NAME = self.url, "Hill School"
        settings.SOLDLE_OIDC_CLIENT_ID = client["client_id"]
        settings.SOLDLE_OIDC_CLIENT_SECRET = client["client_secret"]
        calls.breaker = calls.CircuitBreaker()
        discover.cache_clear()
        self.asked.clear()
        return self


@contextmanager
def running_provider():
    provider = Provider()
    threading.Thread(target=provider.server.serve_forever, args=[0.01]).start()
    try:
        yield provider
    finally:
        provider.released.set()
        provider.server.shutdown()


class Traveller(Member):
    def set_out(self, page="/accounts/sso/login/", **fields):
        """The provider's address, to which the page's form leads."""
        return self.post(page, fields, follow=True)["Refresh"].removeprefix("0; url=")

    def answer(self, address, **fields):
        """The callback's address, once the provider's own form is sent."""
        reply = requests.post(address, fields, allow_redirects=False)
        assert reply.is_redirect, reply.text
        back = reply.headers["Location"]
        return back.removeprefix("http://testserver")

    def sign_on(self, subject="s1", page="/accounts/sso/login/", **fields):
        return self.get(self.answer(self.set_out(page, **fields), sub=subject), follow=True)
