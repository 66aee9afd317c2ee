def run(tab, markup, body):
    return tab.evaluate(
        f"""async markup => {{
            const host = document.body.appendChild(document.createElement("div"));
            host.innerHTML = markup;
            const element = host.firstChild;
            {body}
        }}""",
        markup,
    )


def test_a_tile_reflects_its_state_and_reads_an_invalid_one_as_none(tab):
    seen = run(
        tab,
        '<soldle-tile state="bogus">a</soldle-tile>',
        """const seen = [element.state];
        element.state = "present"; seen.push(element.getAttribute("state"));
        element.setAttribute("state", "absent"); seen.push(element.state);
        element.state = null; return [...seen, element.hasAttribute("state")];""",
    )
    assert seen == [None, "present", "absent", False]


def test_a_tile_shows_one_character_even_beyond_the_bmp(tab):
    seen = run(
        tab,
        "<soldle-tile>abc</soldle-tile>",
        """const seen = [element.textContent, element.innerText];
        element.letter = "𐐷x"; seen.push(element.textContent, element.getAttribute("letter"));
        element.textContent = "qrs"; await null; return [...seen, element.textContent];""",
    )
    assert seen == ["a", "A", "𐐷", "𐐷", "q"]


def test_a_tile_takes_its_colour_from_a_custom_property(tab):
    colour = run(
        tab,
        '<soldle-tile state="correct">a</soldle-tile>',
        """host.style.setProperty("--soldle-correct", "rgb(1, 2, 3)");
        return getComputedStyle(element).backgroundColor;""",
    )
    assert colour == "rgb(1, 2, 3)"


def test_a_board_makes_the_rows_and_tiles_that_its_attributes_ask_for(tab):
    seen = run(
        tab,
        '<soldle-board length="4" tries="2"></soldle-board>',
        """element.tries = 3; element.rows[2].word = "solar";
        return [element.getAttribute("tries"),
            element.rows.map(row => row.length), element.rows[2].word];""",
    )
    assert seen == ["3", [4, 4, 4], "sola"]


def test_a_keyboard_sends_an_event_unless_disabled(tab):
    keys = run(
        tab,
        '<soldle-keyboard><button data-key="a">a</button></soldle-keyboard>',
        """const keys = [];
        host.addEventListener("soldle-key", event => keys.push(event.detail.key));
        element.keys[0].click(); element.disabled = true; element.keys[0].click(); return keys;""",
    )
    assert keys == ["a"]


def test_properties_work_before_an_element_is_in_the_page(tab):
    seen = run(
        tab,
        '<soldle-row length="4" word="sun"></soldle-row>',
        """const board = document.createElement("soldle-board");
        Object.assign(board, {tries: 2, length: 5}); board.rows[1].word = "solar";
        return [element.word, host.appendChild(board.cloneNode(true)).rows[1].word];""",
    )
    assert seen == ["sun", "solar"]
