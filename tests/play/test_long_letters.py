import re

import pytest

from accounts.models import Player, User
from games.models import Report, Word
from games.rules.state import Entry
from games.sets import editing
from games.words import exporting
from tests.long_letters import URL
from tests.rooms.party import Party
from tests.sets.conftest import Tablet
from tests.visitor import Visitor, parse, text

STORED = re.compile("[\U000f0000-\U000ffffd]")


class Reader(Visitor):
    """Fails if any reply shows the character that a key has for a long letter."""

    def request(self, **request):
        response = super().request(**request)
        assert not STORED.search(response.text), request["PATH_INFO"]
        return response


def tiles(response, row="soldle-row[role=img]"):
    return [tile.text for tile in parse(response).select_one(row).select("soldle-tile")]


def test_a_long_letter_is_one_tile_from_the_first_guess_to_the_review(welsh):
    welsh("llongau")
    player = Reader()
    assert text(player.guess("llong", URL), ".message") == "Too short: use 5 letters"
    player.guess("LLWYDDO", URL, htmx=False)
    page = player.get(URL)
    assert tiles(page, "#r0-0") == ["ll", "w", "y", "dd", "o"]
    assert parse(page).select_one("#r0-0")["aria-label"].startswith("ll correct, w ")
    assert parse(page).select_one("[data-key=ll]")["data-state"] == "correct"
    assert not parse(page).select_one("[data-key=l]").has_attr("data-state")
    helper = player.get("/helper/?edition=cy&game=2026-06-10")
    assert parse(helper).select_one("[name=row]")["value"] == "ll.wyddo,"
    assert [item.text for item in parse(helper).select("#suggestions li")] == ["llongau"]
    assert text(player.guess("llongau", URL), "#share-text").endswith("\n🟩🟩🟩🟩🟩")
    assert tiles(player.get(f"{URL}2026-06-10/analysis/")) == ["ll", "w", "y", "dd", "o"]
    assert text(player.get("/stats/cy/"), "#openers bdi") == "llwyddo"
    assert "LL" in [heading.text for heading in parse(player.get("/words/cy/")).select("main *")]


@pytest.mark.parametrize(("small", "letter"), [(False, "LL"), (True, "ll")])
def test_hard_mode_names_the_whole_letter(welsh, small, letter):
    welsh("llongau")
    player = Reader()
    player.post("/settings/", {"hard_mode": "on", "theme": "auto", "small_letters": small})
    player.guess("llwyddo", URL)
    assert text(player.guess("bangor", URL), ".message") == f"Hard mode: letter 1 must be {letter}"


def test_a_given_long_letter_may_be_left_out(welsh):
    welsh("llongau", first_letter_given=True)
    player = Reader()
    assert parse(player.get(URL)).select_one("[data-given]")["data-given"] == "ll"
    assert text(player.guess("bangor", URL), ".message") == "The word starts with LL"
    assert text(player.guess("ongau", URL), "#answer") == "llongau"


def test_a_reported_word_reaches_the_admin_as_it_was_typed(welsh):
    word_list, player, admin = welsh("llongau").word_list, Reader(), Reader()
    offer = parse(player.guess("llanddo", URL)).select_one("[name=report]")
    player.post(player.form(URL)[0], {"report": offer["value"]})
    admin.force_login(User.objects.create_superuser("admin"))
    assert text(admin.get("/admin/games/report/?q=ll"), ".field-word") == "llanddo"
    chosen = {"action": "accept", "_selected_action": Report.objects.get().pk}
    admin.post("/admin/games/report/", chosen, follow=True)
    word = Word.objects.get(text="llanddo", length=5)
    word.stands_for = word_list.alphabet.fold("llongau")
    word.save()
    form = parse(admin.get(f"/admin/games/word/{word.pk}/change/"))
    assert form.select_one("[name=stands_for]")["value"] == "llongau"
    assert re.search("llanddo,.*,llongau,", exporting.as_csv(word_list))


def test_a_family_safe_site_knows_a_rude_word_with_long_letters(welsh, set_site):
    welsh("llongau")
    set_site(family_safe=True)
    assert text(Reader().guess("ffyrddi", URL), ".message").startswith("Let’s keep it friendly")


def test_a_challenges_phrase_keeps_its_long_letters_and_cannot_split_one(welsh):
    welsh("llongau")
    setter = Reader()
    refused = setter.post("/challenges/new/", {"word": "pen-glin", "language": "cy"})
    assert "“ng” is one letter here" in refused.text
    page = setter.post("/challenges/new/", {"word": "lle da", "language": "cy"}, follow=True)
    played = Reader().guess("thalla", parse(page).select_one("a#invite")["href"])
    assert [part.text for part in parse(played).select("#r0-0 > *")] == ["th", "a", "", "ll", "a"]


def test_a_language_with_long_letters_is_no_way_round_a_blocked_word(welsh, classic):
    welsh("llongau")
    classic.word_list.words.filter(text="balls").update(role="blocked")
    refused = Reader().post("/challenges/new/", {"word": "balls", "language": "cy"})
    assert "That word is not allowed" in refused.text


def test_a_sets_clue_hint_and_report_have_whole_letters(welsh):
    key = welsh("llongau").word_list.alphabet.fold("lladd")
    teacher = Player.objects.create(user=User.objects.create_user("teacher"))
    words = [Entry(key, "lladd", "Paid â LLÂDD")]
    word_set = editing.create(owner=teacher, name="Un", language="cy", words=words)
    tablet, owner = Tablet(word_set), Reader()
    assert text(tablet.enter("Sam"), "#clue") == "Paid â ___"
    assert text(tablet.hint(0), ".message") == "Letter 1 is LL"
    assert tiles(tablet.spell("ath")) == ["ll", "a", "th"]
    owner.force_login(teacher.user)
    assert text(owner.get(word_set.get_absolute_url()), ".near-misses bdi") == "llath"


def test_an_unusual_capital_goes_with_its_letter_wherever_a_word_is_shown(welsh, clock):
    def capitals(response, selector):
        return [each["text"] for each in parse(response).select(f"{selector} soldle-capital")]

    edition, player = welsh("großi"), Reader()
    won = player.guess("GROẞİ", URL)
    assert (capitals(won, "#r0-0"), capitals(won, "#answer")) == (["ẞ", "İ"], ["GROẞİ"])
    assert capitals(player.get(URL), "soldle-keyboard") == ["İ", "ẞ"]
    assert capitals(player.get("/stats/cy/"), "#openers") == ["GROẞİ"]
    edition.word_list.words.exclude(text="großi").delete()
    party = Party(edition, clock, names=["Ann"]).start()
    party.play("Ann", "großi")
    reveal = party.browser("Ann").get(party.room.get_absolute_url())
    assert capitals(reveal, "#answer") == capitals(reveal, ".glimpses") == ["GROẞİ"]
