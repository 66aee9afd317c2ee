"""The plain pages with the browser's text at 200%."""

from accounts.models import Player, User
from games.rules.state import Entry
from games.sets import editing

# What is cut off by the screen's edge or by its own box.
LOST = """() => [...document.querySelectorAll("body *:not(option, .unseen, svg *)")]
.filter((each) => {
  const { left, right, width } = each.getBoundingClientRect();
  const isCut = each.scrollWidth > each.clientWidth + 1 && each.clientWidth > 0;
  return width > 0 && (left < 0 || right > innerWidth || isCut);
}).map((each) => each.outerHTML.slice(0, 80))"""


def test_nothing_is_lost_and_axe_finds_nothing(device, puzzle, client):
    teacher = Player.objects.create(user=User.objects.create_user("teacher"))
    words = [Entry("friend", "friend", "")]
    editing.create(owner=teacher, name="Spellings for week 3", language="en", words=words)
    client.force_login(teacher.user)
    tab = device(session_of=client)
    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for url in ["/about/", "/settings/", "/reminder/", "/sets/", "/nowhere/"]:
        tab.goto(url)
        tab.expect("body").to_have_css("font-size", "32px")
        assert (url, tab.evaluate(LOST), tab.violations()) == (url, [], [])
