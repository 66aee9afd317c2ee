"""A link that has stopped working says what is missing."""

import pytest

from accounts.models import User
from tests.visitor import text

pytestmark = pytest.mark.usefixtures("classic")


@pytest.mark.parametrize(
    ("url", "heading"),
    [
        ("/leagues/join/gone/", "This invitation does not work"),
        ("/leagues/join/gone/report/", "This invitation does not work"),
        ("/leagues/gone/", "You are not in this league"),
        ("/leagues/gone/manage/", "You are not in this league"),
        ("/leagues/gone/share/", "You are not in this league"),
        ("/c/gone/", "Challenge not found"),
        ("/c/gone/report/", "Challenge not found"),
        ("/s/gone/", "Word set not found"),
        ("/s/gone/1/w/word/", "Word set not found"),
        ("/sets/gone/", "Word set not found"),
        ("/sets/gone/edit/", "Word set not found"),
        ("/gone/", "Page not found"),
    ],
)
def test_the_page_names_what_is_missing(client, url, heading):
    client.force_login(User.objects.create_user("ada"))
    response = client.get(url, follow=True)
    assert (response.status_code, text(response, "h1")) == (404, heading)
