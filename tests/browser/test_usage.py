from axe_playwright_python.sync_playwright import Axe

from accounts.models import User


def test_usage_fits_a_phone_and_can_be_read_in_both_themes(device, puzzle, guest):
    guest.play("crane")
    User.objects.create_superuser("admin", password="correct horse")
    admin = device()
    admin.goto("/admin/")
    admin.locator("[name=login]").fill("admin")
    admin.locator("[name=password]").fill("correct horse")
    admin.keyboard.press("Enter")
    admin.locator("#usage").get_by_role("link", name="Classic").click()
    admin.expect("#usage-heading").to_have_text("Usage: Classic")
    for scheme in ["light", "dark"]:
        admin.emulate_media(color_scheme=scheme)
        admin.reload()
        admin.get_by_text("Daily figures").click()
        admin.expect("#usage-days").to_be_visible()
        assert not admin.overflows()["x"]
        assert Axe().run(admin.page, context="#usage").response["violations"] == []
