"""The part of the story that release 0.1.0 had no place for."""

import io
from datetime import date, timedelta

import time_machine
from django.conf import settings
from django.utils import timezone
from PIL import Image

from accounts.models import Player
from games import tasks
from games.models import (
    Complaint,
    Edition,
    Member,
    Reaction,
    Room,
    Site,
    SitePicture,
    UsageDay,
    Webhook,
    Winner,
    Word,
    WordSet,
)
from games.reminders import keys
from games.rooms import matches
from games.rules.state import Entry
from games.sets import editing
from games.site.logo import make_pictures
from tests.moderation.steps import report
from tests.pasts import give_past
from tests.reminders.browser import turn_on
from tests.sets.conftest import Tablet
from tests.visitor import Visitor, parse

KEPT = {
    Site: ["name", "accent", "contact", "about", "signups", "family_safe"],
    SitePicture: ["name"],
    Webhook: ["url", "hour", "time_zone", "language"],
    Reaction: ["sender__nickname", "receiver__nickname", "kind"],
    Winner: ["points"],
    Complaint: ["kind", "text"],
    UsageDay: ["games", "players", "editions"],
}


def write(guest, member, league):
    """Returns each visitor, with the pages that they can see."""
    guest.post("/transfer/", {"create": ""})
    turn_on(guest)
    report(guest, league, "Ada")
    reaction = {"member": Member.objects.get(nickname="Zoë").pk, "reaction": "fire"}
    member.post(f"{league}react/", reaction | {"date": "2026-06-10"})
    hook = f"http://{settings.SOLDLE_OUTBOUND_HOSTS[0]}/hooks/a-secret-of-the-league"
    member.drawn(f"{league}manage/", "form:has([name=webhook_url])")(
        webhook_url=hook,
        tz="Europe/Paris",
    )
    Word.objects.filter(word_list__slug="en", key="cynic").update(definition="A doubter")
    regular, (pupil, word_set), room = _regular(), _lesson(member), _match(guest, member)
    _own_site()
    tasks.settle_leagues()
    tasks.count_usage()
    return {
        "regular": (regular, ["/stats/classic/", "/stats/badges/"]),
        "pupil": (pupil, [pupil.board_url]),
        "teacher": (member, [word_set.get_absolute_url(), room]),
    }


def read():
    return {
        model.__name__: list(model.objects.order_by("pk").values_list(*fields))
        for model, fields in KEPT.items()
    } | {
        "push_key": keys.public_key(),
        "definitions": list(Word.objects.filter(key="cynic").values_list("definition")),
        "pins": list(WordSet.objects.values_list("pupils__name", "pupils__pin")),
    }


def _regular():
    """Fourteen wins earn two freezes, and a missed day spends one."""
    visitor = Visitor()
    visitor.post("/settings/", {"theme": "light"})
    classic = Edition.objects.get(slug="classic")
    give_past(visitor.player_id, classic, "34343434343434.44", last=date(2026, 6, 15))
    return visitor


def _lesson(teacher):
    words = [Entry("friend", "friend", "Someone you like"), Entry("because", "because")]
    owner = Player.objects.get(pk=teacher.player_id)
    word_set = editing.create(owner=owner, name="Week 3", language="en", words=words)
    pupil = Tablet(word_set)
    pupil.enter("Sam")
    pupil.hint(0)
    pupil.spell("freind", "friend", "becuase")
    return pupil, word_set


def _match(guest, host):
    """One round, which the guest wins, an hour before the story ends."""
    with time_machine.travel(timezone.now() - timedelta(hours=1)) as clock:
        fields = {"nickname": "Ada", "edition": "classic", "rounds": 1}
        room = host.drawn("/rooms/new/")(**fields)["Location"]
        invite = parse(host.get(room)).select_one("#invite")["href"]
        guest.post(invite, {"nickname": "Zoë"})
        host.post(f"{room}start/", {"start": ""})
        clock.shift(timedelta(seconds=10))
        answer = matches.stage_of(Room.objects.get()).round.puzzle.deal.answers[0].key
        guest.play(answer, url=room)
    return room


def _own_site():
    logo = io.BytesIO()
    Image.new("RGB", (256, 256), "teal").save(logo, "PNG")
    logo.seek(0)
    pictures = make_pictures(logo).items()
    SitePicture.objects.bulk_create(SitePicture(name=name, png=png) for name, png in pictures)
    Site.objects.update_or_create(
        defaults={
            "name": "Staff room",
            "logo_stamp": "kept",
            "accent": "#005f73",
            "contact": "office@example.org",
            "about": "A **small** site.",
            "signups": "invited",
            "family_safe": True,
        }
    )
