from games.models import Complaint, Puzzle, WordSet
from games.moderation.kinds import Reportable
from tests.sets.owner.conftest import texts
from tests.visitor import Visitor, parse


def test_a_pupil_can_report_the_name_and_the_clues_that_they_have_come_to(word_set, tablet):
    tablet.spell("because")
    url = parse(tablet.look()).select_one("#report-link")["href"]
    page = tablet.get(url)
    assert texts(page, ".reportable bdi") == ["Week 3", "For the reason that", "Someone you like"]
    assert texts(Visitor().get(url), ".reportable bdi") == ["Week 3"]
    tablet.post(url, {"thing": parse(page).select("[name=thing]")[1]["value"]})
    assert Complaint.objects.values_list("kind", "text").get() == (
        "set_clue",
        "For the reason that",
    )
    assert "Someone you like" in tablet.look().text


def test_a_teachers_title_is_not_filtered(owner, set_site):
    set_site(family_safe=True)
    owner.post("/sets/new/", {"name": "Sperm whales", "words": "krill", "language": "en"})
    assert WordSet.objects.filter(name="Sperm whales").exists()


def test_an_admin_can_remove_the_name_and_a_begun_words_clue(word_set, tablet):
    tablet.spell("becuase")
    for thing in [
        Reportable.find("set", word_set.pk),
        Reportable.find("set_clue", word_set.words.first().pk),
    ]:
        thing.kind.remove(thing.row)
    assert WordSet.objects.get().name == f"Word set {word_set.pk}"
    assert "reason" not in tablet.look().text + str(Puzzle.objects.values_list("answers"))
    assert word_set.games().count() == 1
