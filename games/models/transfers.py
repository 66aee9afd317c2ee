from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.models import short_codes
from games.models.codes import new_code

LIFETIME = timedelta(minutes=10)


def new_short_code() -> str:
    return short_codes.new(8)


def expiry() -> datetime:
    return timezone.now() + LIFETIME


class TransferQuerySet(models.QuerySet["Transfer"]):
    def live(self) -> Self:
        return self.filter(expires_at__gt=timezone.now())


class Transfer(models.Model):
    """A one-time code that lets a guest continue in another browser. Using it deletes it."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    code = models.CharField(max_length=24, unique=True, default=new_code)
    short_code = models.CharField(max_length=8, unique=True, default=new_short_code)
    expires_at = models.DateTimeField(default=expiry)

    objects = TransferQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Transfer {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("accept_transfer", args=[self.code])
