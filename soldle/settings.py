"""Every setting, read from the environment. docs/reference.md describes the variables."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import global_settings

from soldle import environment
from soldle.translations import catalogues

# A checkout keeps templates/, static/ and fixtures/ beside this package; a wheel, inside it.
_package = Path(__file__).resolve().parent
BASE_DIR = _package.parent if (_package.parent / "manage.py").exists() else _package
# In a wheel Django finds them as this app's own, and naming them too would find each file twice.
_beside = [] if _package == BASE_DIR else [BASE_DIR]
SOLDLE_DATA_DIR = environment.data_folder("SOLDLE_DATA_DIR")
SOLDLE_FIXTURE_DIRS = [BASE_DIR / "fixtures", SOLDLE_DATA_DIR / "fixtures"]

DEBUG = environment.flag("SOLDLE_DEBUG", False)
_key_file = SOLDLE_DATA_DIR / "secret-key"
SECRET_KEY = environment.text("SECRET_KEY") or environment.stored_secret(_key_file)
SECRET_KEY_FALLBACKS = environment.items("SECRET_KEY_FALLBACKS")
SECRET_KEY_FALLBACKS += environment.lines(SOLDLE_DATA_DIR / "secret-key-fallbacks")

# Where the site is

_origin = environment.origin("SOLDLE_URL")
SOLDLE_URL = _origin.geturl() if _origin else ""
SOLDLE_PROXY_COUNT = environment.number("SOLDLE_PROXY_COUNT", 0)
SOLDLE_OUTBOUND_HOSTS = environment.hosts_and_ports("SOLDLE_OUTBOUND_HOSTS")
ALLOWED_HOSTS = environment.hosts("SOLDLE_EXTRA_HOSTS")
if _origin:
    _bare = (_origin.hostname or "").removeprefix("www.")
    ALLOWED_HOSTS += [f"[{_bare}]"] if ":" in _bare else [_bare, f"www.{_bare}"]
    CSRF_TRUSTED_ORIGINS = [SOLDLE_URL]
else:
    ALLOWED_HOSTS += [".localhost", "127.0.0.1", "[::1]"]

if SOLDLE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = environment.flag("SOLDLE_HSTS_SUBDOMAINS", True)
    SECURE_HSTS_PRELOAD = SECURE_HSTS_INCLUDE_SUBDOMAINS
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = SOLDLE_URL.removeprefix("https://")
else:
    # Browsers ignore this header on plain http, and complain of it in the console.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Apps, middleware, templates and static files

INSTALLED_APPS = [
    "soldle",
    "games",
    # The features, in the order in which their rows are locked: see games/features.py.
    "games.leagues",
    "games.challenges",
    "games.sets",
    "games.rooms",
    "games.reminders",
    "games.moderation",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "accounts",  # after allauth, whose admin pages it removes
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "soldle.staticfiles.StaticFilesConfig",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "soldle.middleware.health.answer_health_checks",
    "soldle.middleware.origin.redirect_to_public_origin",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "soldle.middleware.compression.GZipMiddleware",
    "games.site.framing.FramingMiddleware",
    "soldle.middleware.origin.explain_wrong_address",
    "soldle.middleware.limits.LimitsMiddleware",
    "games.site.middleware.SiteMiddleware",
    "soldle.middleware.resends.ResendsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "accounts.middleware.LocaleMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "soldle.middleware.sign_outs.SignOutsMiddleware",
]
if SOLDLE_URL.startswith("https:"):
    MIDDLEWARE.insert(1, "soldle.middleware.origin.assume_https")
ROOT_URLCONF = "soldle.urls"
WSGI_APPLICATION = "soldle.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folder / "templates" for folder in [SOLDLE_DATA_DIR, *_beside]],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["template_partials.templatetags.partials"],  # as in Django 6
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.i18n",
                "soldle.context.origin",
                "soldle.context.own_home",
                "accounts.players.player_context",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = SOLDLE_DATA_DIR / "static"
STATICFILES_DIRS = [folder / "static" for folder in _beside]
STORAGES = {"staticfiles": {"BACKEND": "soldle.staticfiles.StaticStorage"}}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

# Database and cache

DATABASES = {"default": environment.database("DATABASE_URL", SOLDLE_DATA_DIR / "soldle.sqlite3")}
SOLDLE_BACKUPS_KEPT = environment.number("SOLDLE_BACKUPS_KEPT", 0)
REDIS_URL = environment.redis_url("REDIS_URL")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    # Holds the sign-in limits, which every worker shares and which must outlast Redis.
    "default": {
        "BACKEND": "soldle.cache.DatabaseCache",
        "LOCATION": "soldle_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

# Limits (0 turns one off)

SOLDLE_GUESSES_PER_MINUTE = environment.number("SOLDLE_GUESSES_PER_MINUTE", 120)
SOLDLE_GUESTS_PER_HOUR = environment.number("SOLDLE_GUESTS_PER_HOUR", 3000)
SOLDLE_CREATIONS_PER_HOUR = environment.number("SOLDLE_CREATIONS_PER_HOUR", 20)
SOLDLE_REPORTS_PER_HOUR = environment.number("SOLDLE_REPORTS_PER_HOUR", 20)
SOLDLE_DIGEST_TESTS_PER_HOUR = environment.number("SOLDLE_DIGEST_TESTS_PER_HOUR", 10)
SOLDLE_WRONG_CODES = environment.number("SOLDLE_WRONG_CODES", 20)
SOLDLE_STREAMS_PER_PLAYER = environment.number("SOLDLE_STREAMS_PER_PLAYER", 4)
SOLDLE_STREAMS_PER_ADDRESS = environment.number("SOLDLE_STREAMS_PER_ADDRESS", 1100)
SOLDLE_WORKBOOKS_PER_HOUR = environment.number("SOLDLE_WORKBOOKS_PER_HOUR", 30)
SOLDLE_BODY_KB = environment.number("SOLDLE_BODY_KB", 256)
# A set's Edit page has up to four fields for each of 200 words, and of 400 rows that are added.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2600

# Accounts and sessions

AUTH_USER_MODEL = "accounts.User"
SOLDLE_ADMIN_USERNAME = environment.text("SOLDLE_ADMIN_USERNAME")
SOLDLE_ADMIN_PASSWORD = environment.text("SOLDLE_ADMIN_PASSWORD")
# A guest has only their session, so it lasts as long as browsers allow and is renewed by play.
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 400 * 24 * 3600
MESSAGE_STORAGE = "accounts.messages.SessionStorage"
CSRF_FAILURE_VIEW = "soldle.errors.csrf_failure"

AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.passwords.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ["MinimumLength", "CommonPassword", "UserAttributeSimilarity"]
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "games.site.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "add_email": "accounts.forms.AddEmailForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_PASSWORD_MIN_LENGTH = 0  # the validators above check it, and would repeat the error
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account"
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
MFA_ADAPTER = "games.site.adapters.MFAAdapter"
MFA_FORMS = {
    "add_webauthn": "accounts.passkeys.AddForm",
    "login_webauthn": "accounts.passkeys.LoginForm",
    "authenticate_webauthn": "accounts.passkeys.SecondFactorForm",
    "reauthenticate_webauthn": "accounts.passkeys.ReauthenticateForm",
}
MFA_SUPPORTED_TYPES = ["webauthn", "totp", "recovery_codes"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_ALLOW_UNVERIFIED_EMAIL = True  # without mail, no address is ever verified
MFA_TOTP_TOLERANCE = 1

SOLDLE_OIDC_URL = environment.issuer("SOLDLE_OIDC_URL")
SOLDLE_OIDC_CLIENT_ID = environment.text("SOLDLE_OIDC_CLIENT_ID")
SOLDLE_OIDC_CLIENT_SECRET = environment.text("SOLDLE_OIDC_CLIENT_SECRET")
SOLDLE_OIDC_NAME = environment.text("SOLDLE_OIDC_NAME", urlsplit(SOLDLE_OIDC_URL).hostname or "")
SOLDLE_OIDC_DOMAINS = environment.domains("SOLDLE_OIDC_DOMAINS")
environment.all_or_none("SOLDLE_OIDC_URL", "SOLDLE_OIDC_CLIENT_ID", "SOLDLE_OIDC_CLIENT_SECRET")
SOCIALACCOUNT_REQUESTS_TIMEOUT = 4

# Tight for each account, but an address may be a school of 1,000 starting a lesson.
ALLAUTH_TRUSTED_PROXY_COUNT = SOLDLE_PROXY_COUNT
ACCOUNT_RATE_LIMITS = {
    "login": "2000/5m/ip",
    "login_failed": "500/5m/ip,5/5m/key",
    "signup": "2000/h/ip",
    "reset_password": "200/h/ip",
    "confirm_email": None,  # accounts.mail counts each address's mails, once they have gone
    "reset_password_from_key": "200/5m/ip",
}
MFA_RATE_LIMITS = {"webauthn_login": "2000/5m/ip"}

# Mail

_mail = environment.mail("EMAIL_URL")
SOLDLE_SENDS_MAIL = bool(_mail)
EMAIL_TIMEOUT = 10
if _mail:
    _domain = _bare if _origin else "localhost"
    EMAIL_HOST, EMAIL_PORT = _mail["host"], _mail["port"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail["user"], _mail["password"]
    EMAIL_USE_SSL, EMAIL_USE_TLS = _mail["ssl"], _mail["tls"]
    DEFAULT_FROM_EMAIL = _mail["from"] or f"soldle@{_domain}"
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

# Languages, time and logs

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("it", "Italiano"),
    ("nl", "Nederlands"),
    ("pl", "Polski"),
    ("pt-br", "Português"),  # for every kind of Portuguese: allauth has no plain "pt"
    ("tr", "Türkçe"),
    ("ru", "Русский"),
    ("he", "עברית"),
    ("ja", "日本語"),
]
FORMAT_MODULE_PATH = "soldle.locale"
SOLDLE_COMPILED_LOCALE = SOLDLE_DATA_DIR / "compiled-locale"
_own, _ = catalogues.read(SOLDLE_DATA_DIR / "locale")  # `prepare` compiles them, and reports faults
LANGUAGES += [(code, each.name) for code, each in _own.items() if code not in dict(LANGUAGES)]
LANGUAGES_BIDI = global_settings.LANGUAGES_BIDI + [
    code.partition("-")[0] for code, each in _own.items() if each.is_right_to_left
]
# The first path wins, and is also where `makemessages` writes.
LOCALE_PATHS = [SOLDLE_COMPILED_LOCALE, _package / "locale"] if _own else [_package / "locale"]
TIME_ZONE = environment.zone("SOLDLE_TIME_ZONE")

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "soldle.logs.DiscreetFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {
        "stdout": {
            "class": "logging.StreamHandler",
            "stream": "ext://sys.stdout",
            "formatter": "line",
        }
    },
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused word is a 422, and no cause for a log line.
        "django.request": {"level": "ERROR"},
    },
}
if _dsn := environment.sentry_dsn("SENTRY_DSN"):
    LOGGING["handlers"]["sentry"] = {"class": "soldle.sentry.SentryHandler", "dsn": _dsn}
    LOGGING["root"]["handlers"].append("sentry")
