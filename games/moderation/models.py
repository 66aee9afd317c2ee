from datetime import timedelta

from django.db import models
from django.utils import timezone

from accounts.models import Player


class Complaint(models.Model):
    """One player's report of a text that another wrote. It keeps a copy of that text."""

    kind = models.CharField(max_length=32, help_text="A key of `games.moderation.kinds.KINDS`.")
    target = models.BigIntegerField(help_text="The id of the row that holds the text.")
    text = models.TextField(help_text="As it was when it was reported.")
    author = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    reported_at = models.DateTimeField(default=timezone.now)
    is_dismissed = models.BooleanField(default=False)

    LIFETIME = timedelta(days=90)

    class Meta:
        app_label = "games"
        default_permissions = ()
        permissions = [("moderate", "Can moderate reported names, clues and challenges")]
        constraints = [
            models.UniqueConstraint(fields=["kind", "target", "reporter"], name="a_complaint_once")
        ]

    def __str__(self) -> str:
        return f"Report of {self.kind} {self.target}"
