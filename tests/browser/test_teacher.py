from games.models import Puzzle, Report, Word

WORDS = (
    "Animals, week 3\r\n\r\nWord;Clue\r\nOx;Strong\r\nCat;It purrs\r\nZebra;Striped\r\nr2d2;No\r\n"
)


def start_a_list(teacher):
    teacher.goto("/admin/")
    teacher.locator("[name=login]").fill("editor")
    teacher.locator("[name=password]").fill("correct horse")
    teacher.keyboard.press("Enter")
    teacher.get_by_role("link", name="Make a daily game from your own words").click()
    teacher.locator("[name=name]").fill("Animals")
    teacher.locator("[name=language]").select_option("en")
    return teacher


def test_a_wrong_guess_is_corrected_in_the_preview_on_a_phone(device, editor):
    teacher = start_a_list(device())
    rows = [
        "Beast,Noise,Seen",
        "cat,It purrs,Asleep on the garden wall",
        "dog,It barks,In the park",
    ]
    teacher.locator("[name=pasted]").fill("\n".join(rows))
    teacher.get_by_role("button", name="Preview").click()
    teacher.expect(".words").to_contain_text("beast")
    teacher.get_by_label("The first row is a header").check()
    teacher.expect("#outcome").to_contain_text("2 new")
    teacher.get_by_label("Column 2").select_option("clue")
    teacher.expect("#question").to_contain_text("use each column type only once")
    teacher.get_by_label("Column 3").select_option("-")
    teacher.expect(".words").to_contain_text("It purrs")
    assert teacher.evaluate("document.documentElement.scrollWidth <= innerWidth")
    teacher.get_by_role("button", name="Import", exact=True).click()
    teacher.expect("#edition_form").to_be_visible()
    words = Word.objects.filter(word_list__slug="animals")
    assert dict(words.values_list("key", "clue")) == {"cat": "It purrs", "dog": "It barks"}


def test_from_a_teachers_upload_to_a_pupil_winning(device, editor):
    teacher = start_a_list(device(viewport={"width": 1280, "height": 800}))
    upload = {"name": "animals.csv", "mimeType": "text/csv", "buffer": WORDS.encode("cp1252")}
    teacher.locator("[name=file]").set_input_files(upload)
    teacher.get_by_role("button", name="Preview").click()
    teacher.expect("#content").to_contain_text("r2d2")
    teacher.get_by_role("button", name="Import", exact=True).click()
    teacher.locator("#edition_form [name=name]").fill("Year 4 animals")
    teacher.get_by_role("button", name="Save", exact=True).click()
    teacher.expect("#left-out").to_contain_text("ox")

    pupil = device().begin(teacher.locator("#players-link").inner_text())
    answer = Puzzle.objects.get(edition__slug="year-4-animals", date="2026-06-10").deal.answers[0]
    pupil.expect("#clue").to_have_text(answer.clue)
    pupil.play({"cat": "dog", "zebra": "crane"}[answer.key], answer.key)
    pupil.expect("#result[data-outcome=won]").to_be_visible()


def test_a_refused_word_is_reported_with_one_tap(tab):
    tab.enter("mochi")
    tab.get_by_role("button", name="Report").click()
    tab.expect("#status").to_contain_text("Thank you")
    assert Report.objects.get().key == "mochi"


def test_the_schedule_marks_the_browsers_today(device, editor, classic):
    teacher = device(timezone_id="Pacific/Auckland")
    teacher.clock.set_fixed_time("2026-06-10T13:00:00Z")
    teacher.goto(f"/admin/games/edition/{classic.pk}/schedule/")
    teacher.locator("[name=login]").fill("editor")
    teacher.locator("[name=password]").fill("correct horse")
    teacher.keyboard.press("Enter")
    teacher.expect(".schedule [aria-current]").to_have_attribute("data-date", "2026-06-11")
