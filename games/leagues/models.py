"""Leagues, their members and past winners, and where a league's digest is posted."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models.codes import new_code
from games.models.games import MAX_NICKNAME_LENGTH
from games.models.puzzles import Edition

MAX_MEMBERS = 500
MAX_URL_LENGTH = 2000


class League(models.Model):
    """A group of players who compare their daily games of one edition."""

    name = models.CharField(max_length=60)
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="leagues")
    code = models.CharField(max_length=24, unique=True, default=new_code)
    invite_code = models.CharField(max_length=24, unique=True, default=new_code)
    skips_weekends = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    ledger = models.JSONField(
        default=dict, help_text="Points on closed dates. `games.standings` rebuilds what it lacks."
    )
    ledger_until = models.DateField(null=True, help_text="The first date that the ledger lacks.")
    winners_until = models.DateField(
        null=True, help_text="The winners of every period that ended before this date are stored."
    )

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.code])

    def get_invite_url(self) -> str:
        return reverse("join", args=[self.invite_code])

    def owner(self) -> "Member | None":
        """Return the owner or, if they have left, the longest-standing member."""
        return self.members.order_by("-is_owner", "joined_at", "pk").first()


class Member(models.Model):
    """A player in a league, under a nickname."""

    league = models.ForeignKey(League, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    nickname = models.CharField(max_length=MAX_NICKNAME_LENGTH)
    is_owner = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    # Null for a member who joined under release 0.1.0, whose games count only from `joined_at`.
    counts_from = models.DateField(
        null=True,
        help_text="From this date, an on-time game counts even if it came before joining.",
    )
    revision = models.PositiveIntegerField(
        default=0, help_text="Raised when past games change, to void this line of the ledger."
    )

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="a_member_once")]

    def __str__(self) -> str:
        return self.nickname


class FormerMember(models.Model):
    """Someone who has left a league, kept only if they had won, are barred or are reported."""

    league = models.ForeignKey(League, models.CASCADE, related_name="former_members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_memberships")
    nickname = models.CharField(max_length=MAX_NICKNAME_LENGTH)
    is_barred = models.BooleanField(default=False)

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return self.nickname


class Winner(models.Model):
    """A winner of a closed week or month. It names nobody once they have deleted their data."""

    league = models.ForeignKey(League, models.CASCADE, related_name="winners")
    first_date = models.DateField()
    last_date = models.DateField()
    points = models.PositiveSmallIntegerField()
    # These two let a page fetch only the first few winners of a large tie, and count the rest.
    shared_by = models.PositiveSmallIntegerField(default=1)
    position = models.PositiveSmallIntegerField(default=1, help_text="In the tie, from 1.")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="wins")
    former_member = models.ForeignKey(FormerMember, models.SET_NULL, null=True, related_name="wins")

    class Meta:
        app_label = "games"
        indexes = [models.Index(fields=["league", "position"], name="first_winners")]

    def __str__(self) -> str:
        return f"Winner from {self.first_date} to {self.last_date}"


class Reaction(models.Model):
    """An emoji that one member gave to another's game of a date."""

    class Kind(models.TextChoices):
        APPLAUSE = "applause", _("Well played")
        FIRE = "fire", _("On fire")
        SURPRISE = "surprise", _("Wow")
        SYMPATHY = "sympathy", _("Bad luck")

    sender = models.ForeignKey(Member, models.CASCADE, related_name="reactions_sent")
    receiver = models.ForeignKey(Member, models.CASCADE, related_name="reactions", db_index=False)
    date = models.DateField()
    kind = models.CharField(max_length=12, choices=Kind)

    class Meta:
        app_label = "games"
        constraints = [
            models.UniqueConstraint(fields=["receiver", "date", "sender"], name="a_reaction_once")
        ]

    def __str__(self) -> str:
        return self.kind


class Webhook(models.Model):
    """Where and when a league's daily digest is posted, and how that has gone."""

    class Test(models.TextChoices):
        WAITING = "waiting"
        SENDING = "sending"
        TAKEN = "taken"
        FAILED = "failed"

    league = models.OneToOneField(League, models.CASCADE, related_name="webhook")
    owner = models.OneToOneField(
        Member, models.CASCADE, related_name="+", help_text="The address goes when they do."
    )
    url = models.CharField(max_length=MAX_URL_LENGTH, help_text="A secret.")
    service = models.CharField(max_length=16)
    hour = models.PositiveSmallIntegerField(default=9)
    time_zone = models.CharField(max_length=64)
    language = models.CharField(max_length=16)
    origin = models.CharField(max_length=300, help_text="For the link, without SOLDLE_URL.")

    due_at = models.DateTimeField(null=True, db_index=True, help_text="None once switched off.")
    last_date = models.DateField(null=True, help_text="The last on which a digest went.")
    announced_until = models.DateField(
        help_text="The winners of periods that ended before this date need no announcing."
    )
    retries = models.PositiveSmallIntegerField(default=0)
    paused_until = models.DateTimeField(null=True, help_text="The service gets a rest till then.")

    sent_at = models.DateTimeField(null=True)
    failure = models.CharField(
        max_length=16, blank=True, help_text="The last: an HTTP status, or an outbound.Failure."
    )
    failed_at = models.DateTimeField(null=True)
    failed_days = models.PositiveSmallIntegerField(default=0, help_text="Since one last arrived.")
    test = models.CharField(max_length=8, choices=Test, blank=True)
    test_asked_at = models.DateTimeField(null=True)

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return f"Webhook {self.pk}"

    @property
    def is_on(self) -> bool:
        return self.due_at is not None
