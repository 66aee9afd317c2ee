import random

import pytest
from django.templatetags.static import static

from games.helper.boards import helper_url
from games.helper.suggestions import Pool
from games.models import Edition
from games.rules import clues
from games.rules.alphabet import Alphabet
from games.rules.clues import Candidate
from tests.lists import make_list
from tests.rules.clue_vectors import VECTORS
from tests.visitor import Visitor, parse

RUN_RULES = """async ([url, alphabetUrl, cases]) => {
  const { Alphabet } = await import(alphabetUrl);
  const { read, suggest, trouble, unpack } = await import(url);
  return cases.map(([packed, folds, long, length, typed]) => {
    const split = long.length ? new Alphabet({ long }).split : undefined;
    const lines = typed.map((each) => read(each, folds, split));
    const found = trouble(lines, length);
    const left = suggest(unpack(packed, folds, split), lines, length, 100).first;
    return [left, found ? [found.kind, found.lines, found.subject] : null];
  });
}"""


def open_helper(tab, query=""):
    tab.goto(f"/helper/{query}")
    tab.wait_for_selector("#helper[data-ready]")
    return tab


def row(tab, number):
    return tab.get_by_role("textbox", name=f"Guess {number}", exact=True)


def run_rules(tab, cases):
    sent = [
        [pool.packed.decode(), abc.table, [*abc.long_letters], pool.length, lines]
        for pool, abc, lines in cases
    ]
    return tab.evaluate(RUN_RULES, [static("js/helper-clues.js"), static("js/alphabet.js"), sent])


@pytest.fixture
def helper(device, classic):
    return open_helper(device())


def test_the_script_passes_the_shared_vectors(helper):
    results = run_rules(helper, [(each.pool, each.alphabet, each.lines) for each in VECTORS])
    for vector, result in zip(VECTORS, results, strict=True):
        assert result == [vector.left, vector.trouble], vector.rule


def test_the_script_and_python_agree_on_random_lines(helper):
    chance, alphabet = random.Random(7), Alphabet([*"abcde𐌰", "cd"])
    texts = {alphabet.written("".join(chance.choices(alphabet.letters, k=5))) for _ in range(150)}
    keys = sorted(key for key in map(alphabet.fold, texts) if len(key) == 5)
    pool = Pool(5, tuple(Candidate(k, alphabet.written(k), chance.randrange(8)) for k in keys))

    def typed():
        letters = alphabet.tiles(chance.choice(keys)[: chance.choice([2, 4, 5, 5, 5])])
        return clues.write(letters, "".join(chance.choices("GYY---", k=len(letters))))

    games = [[typed() for _ in range(chance.randrange(5))] for _ in range(300)]
    results = run_rules(helper, [(pool, alphabet, game) for game in games])
    for game, (left, trouble) in zip(games, results, strict=True):
        lines = [clues.read(each, alphabet) for each in game]
        assert left == [word.text for word in pool.suggest(lines)[:100]], game
        found = trouble and (trouble[0], tuple(trouble[1]), alphabet.join(trouble[2]))
        assert found == clues.trouble(lines, 5)


def test_it_answers_as_you_type_with_no_request_and_survives_a_reload(helper):
    requests = []
    helper.on("request", lambda request: requests.append(request.url))
    row(helper, 1).press_sequentially("kro")
    helper.expect("#status").to_be_empty()
    helper.enter("o, k, ")
    helper.expect("#suggestions li").to_have_text(["token"])
    helper.expect("#count").to_have_text("1")
    helper.enter("fuzzy")
    helper.enter("r.obot")
    helper.expect("#status").to_contain_text("Guess 1, Guess 3: The marks for")
    helper.expect(":focus").to_have_attribute("aria-label", "Guess 4")
    assert [url for url in requests if not url.endswith(".svg")] == []
    said = helper.inner_text("#status")
    helper.reload()
    helper.expect("#status").to_have_text(said)


def test_a_tile_changes_its_mark_by_tap_or_key(helper):
    row(helper, 1).fill("crâne")
    helper.get_by_role("button", name="â absent").click()
    assert row(helper, 1).input_value() == "crâ,ne"
    helper.keyboard.press("Enter")
    helper.expect(":focus").to_have_accessible_name("â correct")
    assert row(helper, 1).input_value() == "crâ.ne"
    helper.keyboard.press("Space")
    assert row(helper, 1).input_value() == "crâne"


def test_the_demo_shows_what_the_server_would_and_clears(helper):
    served = parse(Visitor().get("/helper/?demo="))
    helper.click("#demo")
    assert row(helper, 2).input_value() == served.select("[name=row]")[1]["value"]
    helper.expect("#suggestions li").to_have_text([li.text for li in served.select("ol li")])
    helper.click("#clear")
    helper.expect("#count").to_have_text("10")
    helper.expect("soldle-tile[state]").to_have_count(0)


def test_show_all_lists_the_words_past_the_first_hundred(device, classic):
    many = [f"zz{a}{b}z" for a in "abcdefghijk" for b in "abcdefghij"]
    Edition.objects.update(word_list=make_list("many", many, is_public=True))
    tab = open_helper(device())
    tab.expect("#suggestions li").to_have_count(100)
    tab.click("#all")
    tab.expect("#suggestions li").to_have_count(110)
    tab.expect("#all").to_be_hidden()


def test_a_composition_in_progress_is_not_scolded(helper):
    row(helper, 1).focus()
    keyboard = helper.context.new_cdp_session(helper.page)
    keyboard.send("Input.imeSetComposition", {"text": "か", "selectionStart": 1, "selectionEnd": 1})
    assert (row(helper, 1).input_value(), helper.inner_text("#status")) == ("か", "")
    keyboard.send("Input.insertText", {"text": "か"})
    helper.expect("#status").to_contain_text("“か” is not a letter")


def test_hebrew_tiles_run_from_the_right(device, classic):
    Edition.objects.update(word_list=make_list("he", ["שולחן", "מנורה"], [], "he", is_public=True))
    tab = open_helper(device())
    row(tab, 1).fill("ש.ו.ל.ח.נ.")
    tab.expect("#suggestions li").to_have_text(["שולחן"])
    first, second = (tab.locator("soldle-tile").nth(n).bounding_box()["x"] for n in (0, 1))
    assert first > second


def test_the_server_answers_when_the_words_do_not_arrive(device, line, classic):
    tab = device()
    with line.down("/words/"):
        tab.goto("/helper/")
        row(tab, 1).fill("kroo,k,")
        tab.click("#suggest")
        tab.expect("#suggestions li").to_have_text(["token"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_is_accessible_and_fits_a_phone(device, editions, scheme):
    tab = open_helper(device(color_scheme=scheme), "?edition=long&row=s.un,rise&row=su")
    assert tab.violations() == []
    assert not tab.overflows()["x"]


@pytest.mark.parametrize("scripted", [True, False])
def test_it_starts_from_the_board_and_leads_back_after_a_change(device, puzzle, scripted):
    tab = device(java_script_enabled=scripted)
    tab.begin() if scripted else tab.goto("/#guess")
    tab.enter("crane")
    tab.expect_row(0, "crane")
    tab.goto(helper_url(puzzle))
    tab.expect("#suggestions li").to_have_text(["cynic"])
    tab.expect("#suggestions li").to_be_in_viewport()
    row(tab, 1).fill("kroo,k,")
    row(tab, 1).press("Enter")
    tab.expect("#suggestions li").to_have_text(["token"])
    tab.reload()
    tab.expect("#suggestions li").to_have_text(["token"])
    tab.get_by_role("link", name="Back to the game").click()
    tab.expect_row(0, "crane")
