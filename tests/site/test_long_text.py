"""Normalising takes quadratic time, so nothing normalises text that is far too long."""

import unicodedata

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from soldle.text import LONGEST, normalize
from tests.visitor import Visitor

LONG = "a" + "\u0301\u0316" * 1500

pytestmark = pytest.mark.usefixtures("puzzle")


@pytest.fixture(autouse=True)
def nothing_long_is_normalised(monkeypatch):
    real, lengths = unicodedata.normalize, []
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or real(form, text)
    )
    yield
    assert max(lengths, default=0) <= LONGEST


def test_only_text_of_a_usable_length_is_normalised():
    assert (normalize("NFC", "e\u0301"), normalize("NFC", LONG)) == ("é", LONG)


@pytest.mark.parametrize("words", [LONG, f"{LONG},{LONG}\ncat,{LONG}"], ids=["word", "table"])
def test_a_list_of_words_is_refused_or_previewed(words):
    admin = Visitor()
    admin.force_login(User.objects.create_superuser("root"))
    fields = {"name": "Week 3", "language": "en", "role": "answer"}
    for url, box in [("/sets/new/", "words"), ("/admin/games/wordlist/import/", "pasted")]:
        for given in [{box: words}, {"file": SimpleUploadedFile("a.csv", words.encode())}]:
            assert admin.post(url, fields | given).status_code in (200, 422)


@pytest.mark.parametrize("page", ["signup", "login", "password/reset"])
def test_the_account_forms_refuse_it(page, settings):
    settings.SOLDLE_SENDS_MAIL = True
    fields = dict.fromkeys(["username", "login", "password", "password1", "password2"], LONG)
    reply = Visitor().post(f"/accounts/{page}/", fields | {"email": f"a@{LONG}.org"})
    assert reply.status_code == 200


@pytest.mark.parametrize("url", ["/accounts/login/", "/settings/"])
def test_it_is_no_address_to_go_to_next(url):
    """Python normalises an address's host to split it."""
    assert Visitor().get(url, {"next": f"//{LONG}/"}).status_code == 200
