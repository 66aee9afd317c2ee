"""Calls the provider, through allauth. Tokens never leave this module.

It loads `requests`, so the views import it only when someone signs in this way.
"""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import quote

import requests
from allauth.socialaccount import app_settings
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.internal import statekit
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from cachetools.func import ttl_cache
from django.conf import settings
from django.core.exceptions import DisallowedRedirect
from django.http import HttpRequest
from django.urls import reverse

from accounts.origin import public_url
from accounts.sso.calls import Refused, TimedOut, Unreachable
from accounts.sso.links import Person

PROVIDER_ID = "sso"
GOOGLE = "https://accounts.google.com"
DISCOVERY_LASTS_SECONDS = 3600
NEEDED_CONFIGURATION = {"issuer", "authorization_endpoint", "token_endpoint", "jwks_uri"}
VERIFIED_CLAIMS = ["email_verified", "xms_edov"]  # the second is Microsoft Entra's
LONGEST_NAME = 100
TOKEN_ERRORS = re.compile(r"invalid_(client|grant|request|scope)|unauthorized_client")
MALFORMED = (AttributeError, DisallowedRedirect, KeyError, TypeError, ValueError)


@ttl_cache(maxsize=1, ttl=DISCOVERY_LASTS_SECONDS)
def discover(url: str) -> dict[str, Any]:
    """Fetch the provider's configuration. One that cannot be used raises, and so is not kept."""
    with get_adapter().get_requests_session() as session:
        response = session.get(url)
    response.raise_for_status()
    configuration: dict[str, Any] = response.json()
    if NEEDED_CONFIGURATION - configuration.keys():
        raise ValueError("Not a discovery document.")
    if "{tenantid}" in configuration["issuer"]:
        raise Refused(
            "SOLDLE_OIDC_URL stands for all of Microsoft Entra's tenants. Put your own tenant's ID "
            "in it: https://login.microsoftonline.com/TENANT-ID/v2.0"
        )
    return configuration


class Adapter(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    def __init__(self, request: HttpRequest, provider: "Provider") -> None:
        super().__init__(request, PROVIDER_ID)
        self.provider = provider

    def get_provider(self) -> "Provider":
        return self.provider

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        return public_url(request, reverse("sso_callback"))

    @property
    def openid_config(self) -> dict[str, Any]:
        return discover(self.provider.server_url)

    @property
    def is_google(self) -> bool:
        return bool(self.openid_config["issuer"] == GOOGLE)

    @property
    def basic_auth(self) -> bool:
        """Whether to send the client's secret by HTTP Basic, which is the standard's default."""
        methods = self.openid_config.get("token_endpoint_auth_methods_supported")
        return not methods or "client_secret_basic" in methods


class Provider(OpenIDConnectProvider):  # type: ignore[misc]
    def __init__(self, request: HttpRequest) -> None:
        app = SocialApp(
            provider=self.id,
            provider_id=PROVIDER_ID,
            client_id=settings.SOLDLE_OIDC_CLIENT_ID,
            secret=settings.SOLDLE_OIDC_CLIENT_SECRET,
            settings={"server_url": settings.SOLDLE_OIDC_URL, "oauth_pkce_enabled": True},
        )
        super().__init__(request, app)

    def get_oauth2_adapter(self, request: HttpRequest) -> Adapter:
        return Adapter(request, self)

    def extract_uid(self, data: Any) -> str:
        """The subject, or its hash if it is too long for allauth's column."""
        subject: str = super().extract_uid(data)
        fits = len(subject) <= app_settings.UID_MAX_LENGTH
        return subject if fits else hashlib.sha256(subject.encode()).hexdigest()

    # allauth would fill in a user from the claims. `_person` takes the few that are needed.

    def extract_common_fields(self, data: Any) -> dict[str, Any]:
        return {}

    def extract_email_addresses(self, data: Any) -> list[Any]:
        return []


def authorization_url(request: HttpRequest, attempt: dict[str, Any], *, ask_again: bool) -> str:
    """The provider's sign-in URL. With `ask_again`, it asks even someone signed in there."""
    provider, nonce = Provider(request), secrets.token_urlsafe()
    params = {"nonce": nonce}
    with _translating_errors():
        if not provider.get_oauth2_adapter(request).is_google:
            params |= {"prompt": "login", "max_age": "0"} if ask_again else {}
        elif ask_again or settings.SOLDLE_OIDC_DOMAINS:
            # Google cannot be made to ask for a password. Without its list of accounts, someone
            # whose personal account was refused could never choose another.
            params["prompt"] = "select_account"
        response = provider.redirect(
            request, "login", data=attempt, auth_params=params, nonce=nonce
        )
    return str(response["Location"])


def take_state(request: HttpRequest) -> dict[str, Any] | None:
    """Remove and return the state saved as this browser left. Its `data` is the attempt."""
    state: dict[str, Any] | None = statekit.unstash_state(
        request, provider_id=PROVIDER_ID, state_id=request.GET.get("state", "")
    )
    return state


def identify(request: HttpRequest, state: dict[str, Any]) -> Person:
    """Exchange the callback's code for the person."""
    provider = Provider(request)
    app, adapter = provider.app, provider.get_oauth2_adapter(request)
    with _translating_errors():
        client = adapter.get_client(request, app)
        if client.basic_auth:  # RFC 6749, 2.3.1
            client.consumer_key = quote(app.client_id, safe="")
            client.consumer_secret = quote(app.secret, safe="")
        tokens = adapter.get_access_token_data(request, app, client, state["pkce_code_verifier"])
        app.settings["fetch_userinfo"] = "userinfo_endpoint" in adapter.openid_config
        login = adapter.complete_login(request, app, adapter.parse_token(tokens), response=tokens)
        id_token = login.account.extra_data["id_token"]
        claims = id_token | login.account.extra_data.get("userinfo", {})
        if id_token.get("nonce") != state["nonce"] or claims["sub"] != id_token["sub"]:
            raise Refused("its ID token is for another sign-in")
        return _person(login.account.uid, claims, is_google=adapter.is_google)


def _person(subject: str, claims: dict[str, Any], *, is_google: bool) -> Person:
    texts = {name: value for name, value in claims.items() if isinstance(value, str)}
    names = [texts.get(name, "") for name in ["preferred_username", "name", "email"]]
    is_verified = any(claims.get(name) in (True, "true") for name in VERIFIED_CLAIMS)
    email = texts.get("email", "") if is_verified else ""
    # A personal Google account can have any verified address, and keeps it after its owner leaves
    # the school. Only `hd` says that the domain manages the account.
    domain = texts.get("hd", "" if is_google or "@" not in email else email.rpartition("@")[2])
    return Person(
        subject=subject,
        names=[name[:LONGEST_NAME] for name in names],
        verified_email=email,
        authenticated_at=float(claims["auth_time"]) if claims.get("auth_time") else None,
        domain=domain.lower(),
    )


@contextmanager
def _translating_errors() -> Iterator[None]:
    """Raise Unreachable or Refused in our own words, since the provider's could hold a token."""
    try:
        yield
    except requests.Timeout:
        raise TimedOut("it did not answer in time") from None
    except requests.exceptions.SSLError:
        raise Unreachable("its TLS certificate was not accepted") from None
    except requests.HTTPError as error:
        status = cast(requests.Response, error.response).status_code
        reason = f"it answered with status {status}"
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise Unreachable(reason) from None
        raise Refused(f"{reason}. Check SOLDLE_OIDC_URL") from None
    except OAuth2Error as error:
        found = TOKEN_ERRORS.search(str(error))
        if found and found[0] == "invalid_client":
            raise Refused("check SOLDLE_OIDC_CLIENT_ID and SOLDLE_OIDC_CLIENT_SECRET") from None
        reason = found[0] if found else type(error.__cause__ or error).__name__
        raise Refused(f"it gave no valid token ({reason})") from None
    except MALFORMED:
        raise Refused("its answer is not OpenID Connect. Check SOLDLE_OIDC_URL") from None
    except requests.RequestException:
        raise Unreachable("the connection failed. Check SOLDLE_OIDC_URL") from None
