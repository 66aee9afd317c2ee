"""Reads environment variables for the settings. A bad value raises a one-line error that names it.

django-environ only parses DATABASE_URL. Its other readers would take `perhaps` for false, and a
secret that starts with `$` for the name of another variable.
"""

import os
import re
import secrets
import shlex
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qs, parse_qsl, unquote, urlencode, urlsplit
from zoneinfo import available_timezones

import environ
import platformdirs
import redis
from django.core.exceptions import ImproperlyConfigured

OUR_PREFIXES = ("SOLDLE_", "SECRET_KEY", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SENTRY_DSN")
LOOPBACK = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|::1")
LONGEST_ISSUER = 200  # what allauth's column holds
YES = {"1", "t", "true", "on", "y", "yes"}
NO = {"0", "f", "false", "off", "n", "no"}

# A variable that is blank counts as unset, and spaces around a value are dropped.
for _name in [name for name in os.environ if name.startswith(OUR_PREFIXES)]:
    if _value := os.environ.pop(_name).strip():
        os.environ[_name] = _value


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, default)


def flag(name: str, default: bool) -> bool:
    value = text(name, str(default)).lower()
    if value not in YES | NO:
        raise _invalid(name, "Not a valid boolean.")
    return value in YES


def number(name: str, default: int) -> int:
    try:
        value = int(text(name, str(default)))
    except ValueError:
        raise _invalid(name, "Not a valid integer.") from None
    if value < 0:
        raise _invalid(name, "Must be greater than or equal to 0.")
    return value


def zone(name: str) -> str:
    if name in os.environ and text(name) not in available_timezones():
        raise _invalid(name, f"Use a zone such as Europe/Paris, not {text(name)}.")
    return text(name, "UTC")


def _invalid(name: str, reason: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f'Environment variable "{name}" invalid: {reason}')


def items(name: str) -> list[str]:
    """A list with commas between its items."""
    return [item.strip() for item in text(name).split(",") if item.strip()]


def hosts(name: str) -> list[str]:
    """A list of host names. An item written as a URL loses its scheme, port and path."""
    address = re.compile(r"(?:\w+://)?([^:/]+|\[.+\])(?::\d+)?(?:/.*)?")
    return [found[1] if (found := address.fullmatch(item)) else item for item in items(name)]


def hosts_and_ports(name: str) -> list[str]:
    """A list of `host` or `host:port`. An item written as a URL loses its scheme and path."""
    address = re.compile(r"(?:https?://)?([a-z0-9_.-]+(?::[0-9]{1,5})?)(?:/.*)?")
    found = [address.fullmatch(item.lower()) for item in items(name)]
    if not all(found):
        raise ImproperlyConfigured(f"{name} takes host or host:port, with commas between.")
    return [each[1] for each in found if each]


def domains(name: str) -> list[str]:
    """A list of domains, in lower case. An item may start with @, as in an email address."""
    found = [item.lower().removeprefix("@") for item in items(name)]
    if text(name) and not (found and all(re.fullmatch(r"[\w-]+(\.[\w-]+)*", d) for d in found)):
        raise ImproperlyConfigured(
            f"{name} takes whole domains, with commas between: example.org,pupils.example.org"
        )
    return found


def url(name: str, *schemes: str) -> SplitResult | None:
    """The parts of a URL setting. Messages never repeat the value, which may hold a password."""
    if not text(name):
        return None
    try:
        parts = urlsplit(text(name))
        parts.port  # noqa: B018 (raises when it is not a number)
    except ValueError:
        raise ImproperlyConfigured(f"{name} has a malformed host or port.") from None
    if parts.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}")
    return parts


def origin(name: str) -> SplitResult | None:
    parts = url(name, "https", "http")
    if parts is None:
        return None
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise ImproperlyConfigured(f"{name} must be an origin with no path: https://example.org")
    # Browsers leave the default port out of Host and Origin.
    default_port = ":443" if parts.scheme == "https" else ":80"
    host = parts.netloc.lower().removesuffix(default_port)
    if not host.isascii():
        raise ImproperlyConfigured(f"{name} must spell its host as browsers send it: xn--…")
    return SplitResult(parts.scheme, host, "", "", "")


def issuer(name: str) -> str:
    """An OpenID Connect issuer's URL, normalised because accounts are tied to its spelling."""
    parts = url(name, "https", "http")
    if parts is None:
        return ""
    path = parts.path.rstrip("/").removesuffix("/.well-known/openid-configuration").rstrip("/")
    host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    address = f"{parts.scheme}://{host}{path}"
    if not parts.hostname or parts.query or parts.username or len(address) > LONGEST_ISSUER:
        raise ImproperlyConfigured(
            f"{name} must be the provider's issuer, in at most {LONGEST_ISSUER} characters, "
            "with no query or password: https://id.example.org/realms/staff"
        )
    # The provider's tokens are trusted because they arrive over TLS.
    if parts.scheme == "http" and not LOOPBACK.fullmatch(parts.hostname):
        raise ImproperlyConfigured(f"{name} must start with https:// unless it is on localhost.")
    return address


def all_or_none(*names: str) -> None:
    given = [name for name in names if name in os.environ]
    if given and (missing := [name for name in names if name not in given]):
        raise ImproperlyConfigured(f"{given[0]} is set, so set {' and '.join(missing)} too.")


def redis_url(name: str) -> str:
    parts = url(name, "redis", "rediss")
    if parts is None:
        return ""
    if parts.scheme == "rediss":
        # Celery verifies nothing unless told to, and redis-py knows CERT_NONE only as "none".
        options = dict(parse_qsl(parts.query))
        wanted = options.get("ssl_cert_reqs", "required")
        options["ssl_cert_reqs"] = wanted.lower().removeprefix("cert_")
        address = parts._replace(query=urlencode(options)).geturl()
    else:
        address = text(name)
    try:
        redis.ConnectionPool.from_url(address).make_connection()  # which does not connect
    except (TypeError, ValueError, redis.RedisError):
        raise ImproperlyConfigured(f"{name} has an option that Redis does not take.") from None
    return address


def mail(name: str) -> dict[str, Any]:
    """How to reach the mail server, and whom mail is from. Empty when there is none."""
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
    parts = url(name, *ports)
    if parts is None:
        return {}
    if not parts.hostname:
        raise ImproperlyConfigured(f"{name} must name a server: smtp://mail.example.org")
    port = parts.port or ports[parts.scheme]
    ssl = parts.scheme == "smtp+ssl" or (port == 465 and parts.scheme != "smtp+tls")
    return {
        "host": parts.hostname,
        "port": port,
        "user": unquote(parts.username or ""),
        "password": unquote(parts.password or ""),
        "ssl": ssl,
        "tls": not ssl and (parts.scheme != "smtp" or port == 587),
        "from": parse_qs(parts.query).get("from", [""])[0],
    }


def sentry_dsn(name: str) -> str:
    parts = url(name, "https", "http")
    if parts and not (parts.username and parts.hostname and re.search(r"/\d+$", parts.path)):
        raise ImproperlyConfigured(f"{name} must be as Sentry gives it: https://KEY@HOST/NUMBER")
    if parts and not find_spec("sentry_sdk"):
        command = f"{shlex.quote(sys.executable)} -m pip install sentry-sdk"  # it may be in .venv
        raise ImproperlyConfigured(f"{name} needs Sentry's library. Install it with: {command}")
    return text(name)


def data_folder(name: str) -> Path:
    folder = Path(text(name) or platformdirs.user_data_path("soldle")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"{name}: cannot create {folder}: {error.strerror}.") from None
    return folder


def stored_secret(path: Path) -> str:
    """The key in this file, made on first use. A new key would end every guest's session."""
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                # Linking is atomic and never overwrites, so processes that start together agree.
                os.link(draft.name, path)
    except FileExistsError:
        pass
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot write {path}: {error.strerror}. Set SECRET_KEY or SOLDLE_DATA_DIR."
        ) from None
    return path.read_text().strip()


def lines(path: Path) -> list[str]:
    """A file's non-blank lines, or none if the file does not exist."""
    content = path.read_text("utf-8-sig") if path.exists() else ""
    return [line.strip() for line in content.splitlines() if line.strip()]


def database(name: str, sqlite_file: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(sqlite_file)}
    if url(name, "postgres", "postgresql", "sqlite"):
        config = environ.Env.db_url_config(text(name))
    if "sqlite" in config["ENGINE"]:
        # Without both WAL and IMMEDIATE, concurrent writers fail instead of waiting their turn.
        options = {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
    else:
        options = {"connect_timeout": 3}
    return config | {
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "DISABLE_SERVER_SIDE_CURSORS": True,  # PgBouncer would lose them between transactions
        "OPTIONS": options | config.get("OPTIONS", {}),
    }
