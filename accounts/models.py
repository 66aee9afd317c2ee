from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """Someone who can sign in. Their games belong to their Player."""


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
    seen_help = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(
        default=timezone.now, help_text="When a session was last renewed: at most once a day."
    )

    themes = Theme.choices

    def __str__(self) -> str:
        return str(self.user) if self.user else f"Guest {self.pk}"
