from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models.puzzles import Edition


class Reminder(models.Model):
    """One browser's push subscription, and when its player wants to hear from it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="reminders")
    browser = models.UUIDField(
        unique=True, help_text="Kept in the session. Once signed in, it is the Device's id."
    )
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="+")
    hour = models.PositiveSmallIntegerField(help_text="In the player's zone.")
    language = models.CharField(max_length=16, help_text="Unless the player has chosen one.")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=32)
    set_at = models.DateTimeField(default=timezone.now)
    last_date = models.DateField(null=True, blank=True, help_text="The last that was sent for.")

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return f"Reminder {self.pk}"


class PushKey(models.Model):
    """The site's one VAPID key. Every subscription is tied to it, so it never changes."""

    private_pem = models.TextField()

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return "Push key"
