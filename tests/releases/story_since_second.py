"""The part of the story that release 0.2.0 had no place for."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import FormerGuest, Player
from games import cache
from games.models import Edition, Language, Puzzle, Seat, Site
from games.schedule.plans import PlannedDay, store_plan
from tests.lists import make_list
from tests.player_data.test_linked_browsers import link
from tests.visitor import Visitor
from tests.words.test_added_languages import WELSH


def write():
    """An editor plans two days in Welsh, and a guest with three browsers wins the first."""
    Language.objects.create(**WELSH, folds="w ŵ")
    cache.clear_all()
    words = make_list("cy", ["llyfr", "llawr"], language="cy")
    edition = Edition.objects.create(slug="gair", name="Gair", word_list=words)
    today = timezone.now().date()
    plan = [
        PlannedDay(today, ["hufen ia"], "Cold and sweet", "Ice cream.", "https://example.org/"),
        PlannedDay(today + timedelta(7), ["llyfr"], "It has pages"),
    ]
    store_plan(edition, plan)
    Site.objects.update(only_own_editions=True)

    reader, tablet, laptop = Visitor(), Visitor(), Visitor()
    reader.play("llanelwy", "hufenia", url="/play/gair/")
    reader.post("/settings/", {"small_letters": "on"})
    link(reader, tablet)
    laptop.post("/settings/", {"theme": "dark"})
    link(laptop, reader)
    return {"reader": (reader, [f"/play/gair/{today}/"]), "tablet": (tablet, ["/stats/gair/"])}


def read():
    planned = Puzzle.objects.exclude(clue="").order_by("date")
    return {
        "languages": list(Language.objects.values_list("code", "name", "letters", "folds")),
        "planned": [[day.deal.answers[0].text, day.clue, day.note, day.link] for day in planned],
        "only_own_editions": Site.objects.filter(only_own_editions=True).exists(),
        "small_letters": Player.objects.filter(small_letters=True).count(),
        "former_guests": FormerGuest.objects.count(),
        "seats": sorted(Seat.objects.values_list("nickname", "in_result")),
    }
