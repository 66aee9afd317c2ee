from accounts.models import User
from games.models import Challenge
from tests.visitor import Visitor


def test_a_clue_reported_from_the_board_is_removed_and_the_game_goes_on(device, puzzle):
    Visitor().post("/challenges/new/", {"word": "zelda", "clue": "A rude clue"})
    player, admin = device().begin(Challenge.objects.get().get_absolute_url()), device()
    player.play("crane")
    player.get_by_role("link", name="Report").click()
    player.get_by_label("A rude clue").check()
    assert player.violations() == []
    player.get_by_role("button", name="Send the report").dblclick()
    player.expect(".notice").to_have_text("Thank you. Your report has been sent.")
    player.get_by_role("link", name="Go back").click()
    player.expect("#clue").to_be_visible()

    User.objects.create_superuser("root", password="correct horse")
    admin.goto("/admin/")
    admin.locator("[name=login]").fill("root")
    admin.locator("[name=password]").fill("correct horse")
    admin.keyboard.press("Enter")
    admin.get_by_role("link", name="Reported by players").click()
    admin.get_by_role("button", name="Remove").click()
    admin.expect(".messagelist").to_contain_text("Removed “A rude clue”")

    player.keyboard.type("zelda\n")
    player.expect("#clue").to_have_count(0)
    player.keyboard.press("Enter")  # the word is still in its row
    player.expect("#share-text").to_contain_text("2/6")
