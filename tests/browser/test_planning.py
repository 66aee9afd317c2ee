from datetime import timedelta

from django.utils import timezone

from games.models import Edition
from tests.words.samples import as_workbook

NOTE, LINK = "Last night was our coldest.", "https://example.com/weather"


def test_a_workbook_becomes_a_game_that_a_reader_wins_in_another_sites_page(
    device, admin_client, host_page
):
    today = timezone.now().date()
    tomorrow = today + timedelta(days=1)
    sheet = [
        ["Winter"],
        ["Date", "Word", "Clue", "Note", "Link"],
        [today, "frost", "Cold enough to bite", NOTE, LINK],
        [tomorrow, "sledge", "Downhill, fast", "Ours is red."],
    ]
    editor = device(session_of=admin_client)
    editor.goto("/admin/games/wordlist/import/")
    file = {"name": "plan.xlsx", "mimeType": "application/zip", "buffer": as_workbook(sheet)}
    editor.set_input_files("[name=file]", file)
    editor.fill("[name=name]", "The Post")
    editor.select_option("[name=language]", "en")
    editor.click("[value=Preview]")
    editor.click("[name=plan]")
    editor.expect(f"#day-{tomorrow}").to_contain_text("Ours is red.")
    assert (editor.violations(), editor.overflows()["x"]) == ([], False)
    editor.context.set_offline(True)
    editor.get_by_label("Column 4").select_option("-")
    editor.expect("#outcome").to_contain_text("could not be updated")
    editor.context.set_offline(False)
    editor.get_by_label("Column 4").select_option("note")
    editor.expect("#outcome").to_contain_text("Nothing is planned yet")
    editor.click("[name=confirm]")
    editor.expect(".messagelist").to_contain_text("Planned The Post: 2 days")

    paper = host_page.open(host_page.code_for(Edition.objects.get(), admin_client))
    paper.begin().play("crane")
    paper.tab.reload()
    paper.expect("#r0-0").to_have_text("crane")
    paper.expect("#clue").to_contain_text("Cold enough to bite")
    page = paper.tab.frames[1].content()
    assert [secret for secret in ("frost", NOTE, LINK, "sledge") if secret in page] == []
    paper.play("frost")
    paper.expect("#result").to_contain_text(NOTE)
    paper.tab.reload()
    paper.expect("#result").to_contain_text(NOTE)
    paper.expect(f"#result a[href='{LINK}']").to_be_visible()
