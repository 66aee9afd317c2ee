import hashlib
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from soldle.text import normalize

USUAL_RULES = "letters"
"""The kind of game with one board of letters, and none of them given."""


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=self.model.normalize_username(username or ""))


class User(auth.AbstractUser):
    """Someone who can sign in. Their games belong to their Player."""

    # Part of the session's auth hash, so that raising it ends every session at once.
    sign_outs = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Lower-case a username, because SQLite can ignore the case of ASCII letters only."""
        return normalize("NFKC", username).lower()

    def save(self, **options: Any) -> None:
        if not self.is_active:
            # Django only ignores an inactive user's sessions, and reactivating would revive them.
            self.sign_outs += 1
            if options.get("update_fields"):
                options["update_fields"] = {*options["update_fields"], "sign_outs"}
        super().save(**options)

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}:{self.sign_outs}"

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return (f"{old}:{self.sign_outs}" for old in super().get_session_auth_fallback_hash())

    def is_last_superuser(self) -> bool:
        others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=self.pk)
        return self.is_superuser and not others.exists()

    @property
    def stamp(self) -> str:
        """A hash that changes when all the user's sessions end, but not when SECRET_KEY does."""
        return hashlib.sha256(f"{self.password}:{self.sign_outs}".encode()).hexdigest()


class FormerUsername(models.Model):
    """A name that an admin replaced. It still signs its owner in, and nobody else can take it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_usernames")
    name = models.CharField(max_length=150, unique=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class DeviceQuerySet(models.QuerySet["Device"]):
    def signed_in(self, user: User) -> "DeviceQuerySet":
        expired = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
        return self.filter(user=user, stamp=user.stamp, last_seen__gt=expired)


class Device(models.Model):
    """A signed-in session, as its owner sees it listed. The session holds its id."""

    id = models.UUIDField(primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    stamp = models.CharField(max_length=64)
    browser = models.CharField(max_length=32, blank=True)
    system = models.CharField(max_length=32, blank=True)
    signed_in_at = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(default=timezone.now)

    objects = DeviceQuerySet.as_manager()

    def __str__(self) -> str:
        if self.browser and self.system:
            return _("%(browser)s on %(system)s") % {"browser": self.browser, "system": self.system}
        return self.browser or self.system or str(_("Unknown device"))


class Mail(models.Model):
    """A mail waiting in the outbox. It may hold a reset link, so it is deleted once sent."""

    class Purpose(models.TextChoices):
        VERIFY = "verify"
        RESET = "reset"

    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    purpose = models.CharField(max_length=16)
    sender = models.TextField()
    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    attempts = models.PositiveSmallIntegerField(default=0)
    has_failed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.subject


class Theme(models.TextChoices):
    AUTO = "auto", _("Automatic")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class Player(models.Model):
    """A guest (no user), or an account's one player. The session holds its id."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    time_zone = models.CharField(max_length=64, blank=True)
    hard_mode = models.BooleanField(_("Hard mode"), default=False)
    theme = models.CharField(_("Theme"), max_length=8, choices=Theme, default=Theme.AUTO)
    high_contrast = models.BooleanField(_("High contrast"), default=False)
    small_letters = models.BooleanField(_("Small letters"), default=False)
    language = models.CharField(max_length=16, blank=True, help_text="Empty: the browser's.")
    seen_help = models.BooleanField(default=False)
    seen_rules = models.JSONField(
        null=True, blank=True, help_text="The kinds of game whose help they have closed."
    )
    home_edition = models.CharField(
        max_length=50, blank=True, help_text="The slug of the one they chose to open with."
    )
    created_at = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(
        default=timezone.now, help_text="When a session was last renewed: at most once a day."
    )

    themes = Theme.choices

    def __str__(self) -> str:
        return str(self.user) if self.user else f"Guest {self.pk}"

    @property
    def chosen_language(self) -> str:
        """Their language, unless the operator has since removed its translation."""
        return self.language if self.language in dict(settings.LANGUAGES) else ""

    @property
    def known_rules(self) -> list[str]:
        """The kinds of game whose help they have seen. Release 0.1.0 kept only `seen_help`."""
        if self.seen_rules is None:
            return [USUAL_RULES] if self.seen_help else []
        return list(self.seen_rules)

    def having_seen(self, *kinds: str) -> dict[str, Any]:
        """The field values to store once the player has seen the help for these kinds of game."""
        return {"seen_help": True, "seen_rules": sorted({*self.known_rules, *kinds})}

    @property
    def tag(self) -> str:
        """A short hash that tells players apart in a URL without showing ids. Empty if unsaved."""
        if self.pk is None:
            return ""
        return salted_hmac("player tag", str(self.pk), algorithm="sha256").hexdigest()[:12]


class FormerGuest(models.Model):
    """What became of a guest who was merged or deleted, for the browsers that still hold its id."""

    id = models.BigIntegerField(primary_key=True, help_text="The guest's id as a Player.")
    player = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        related_name="former_guests",
        help_text="Who has its games now. Null if they were deleted.",
    )
    ended_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Former guest {self.pk}"


class Receipt(models.Model):
    """A recently submitted form, and the reply to it: see `soldle.middleware.resends`."""

    form = models.CharField(max_length=64, primary_key=True, help_text="A hash of its fields.")
    sent_by = models.CharField(max_length=64, help_text="A hash of the cookies that it came with.")
    answered_to = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="Likewise, as the reply left them."
    )
    reply = models.BinaryField(null=True, help_text="Encrypted. Null while the work goes on.")
    sent_at = models.DateTimeField(default=timezone.now)

    LIFETIME = timedelta(hours=1)

    def __str__(self) -> str:
        return self.form
