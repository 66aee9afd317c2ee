"""An operator's .po files in the data folder."""

import gettext
import urllib.request

import polib
import pytest
from django.conf import settings
from django.core.management import call_command

from accounts.models import Player
from soldle.translations import catalogues
from tests.processes import TINY_SITE, Site
from tests.visitor import Visitor, parse
from tools.ports import free_port

GOOD = 'msgid "Settings"\nmsgstr "Gosodiadau"\n'


def write(folder, code, content, path="LC_MESSAGES/django.po"):
    file = folder / code / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def header(line):
    return f'msgid ""\nmsgstr "{line}\\n"\n\n'


@pytest.mark.processes
def test_a_file_adds_or_rewords_a_language_and_survives_a_restore(tmp_path):
    old, new = (Site(tmp_path / name, DJANGO_SETTINGS_MODULE=TINY_SITE) for name in "ab")
    locale = old.folder / "locale"
    rtl = header("X-Language-Name: <ދިވެހި>\\nX-Direction: rtl")
    write(locale, "dv", rtl + GOOD + 'msgid "Theme"\nmsgstr "100% de"\n')
    write(locale, "en", 'msgid "Hard mode"\nmsgstr "Expert"\n')
    write(locale, "pt-br", 'msgid "Hard mode"\nmsgstr "Para craques"\n')
    assert "Left out “Theme” in" in old.run("prepare").stdout
    old.run("backup", tmp_path / "backup")
    new.run("restore", tmp_path / "backup")

    def settings_in(language):
        url, headers = f"http://127.0.0.1:{port}/settings/", {"Accept-Language": language}
        return urllib.request.urlopen(urllib.request.Request(url, headers=headers)).read().decode()

    with new.serving(port := free_port()):
        added, english, portuguese = map(settings_in, ["dv-MV", "en", "pt-PT"])
    assert all(each in added for each in ['dir="rtl"', "Gosodiadau", ">Theme<", ">Expert<"])
    assert all(each in english for each in [">Expert<", "&lt;ދިވެހި&gt;"])
    assert all(each in portuguese for each in [">Para craques<", ">Tema<"])


@pytest.mark.parametrize(
    ("folder", "code"),
    [("pt_BR", "pt-br"), ("pt-br", "pt-br"), ("pt", "pt-br"), ("CY", "cy"), ("zh_Hans", "zh-hans")],
)
def test_a_folder_is_named_as_people_write_the_code(tmp_path, folder, code):
    write(tmp_path, folder, "\ufeff" + GOOD.replace("\n", "\r\n"))
    found, problems = catalogues.read(tmp_path)
    assert (list(found), problems) == ([code], [])


def test_a_removed_file_leaves_nothing_in_force(tmp_path):
    def compiled():
        catalogues.compile_into(tmp_path / "out", catalogues.read(tmp_path / "in")[0])
        return gettext.find("django", tmp_path / "out", ["cy"])

    file = write(tmp_path / "in", "cy", GOOD)
    assert compiled()
    file.unlink()
    assert not compiled()


def test_a_player_whose_language_was_removed_gets_their_browsers(puzzle):
    player = Visitor(headers={"Accept-Language": "fr"})
    player.post("/settings/", {"language": "es"})
    Player.objects.update(language="cy")
    assert parse(player.get("/")).html["lang"] == "fr"


@pytest.mark.parametrize(
    ("place", "content", "reason"),
    [
        ("cy/LC_MESSAGES/django.po", GOOD + "Gosodiadau", "Syntax error in po file (line 3)"),
        ("cy/LC_MESSAGES/django.po", 'msgid "a"\nmsgstr "â"'.encode("latin-1"), "not in UTF-8"),
        ("cy/LC_MESSAGES/django.po", header("Plural-Forms: nplurals=2; plural=n;"), "Plural-Forms"),
        ("cy/LC_MESSAGES/django.po", header("Plural-Forms: nplurals=2; plural=1/n;"), "formula"),
        ("cy/LC_MESSAGES/django.po", header("Plural-Forms: nplurals=2; plural=IF;"), "formula"),
        ("Cymraeg/LC_MESSAGES/django.po", GOOD, "not a language code"),
        ("cy/django.po", GOOD, "belongs at"),
    ],
)
def test_a_broken_file_is_named_and_left_out(tmp_path, place, content, reason):
    file = write(tmp_path, "", content, place)
    found, [problem] = catalogues.read(tmp_path)
    assert not found
    assert str(file) in problem
    assert reason in problem


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ('msgid "Hi %(name)s"\nmsgstr "Helo %(enw)s"', "has no “%(enw)s”"),
        ('msgid "Hi %(name)s"\nmsgstr "Helo %(name)d"', "has no “%(name)d”"),
        ('msgid "Hi %(name)s"\nmsgstr "Helo %(name)"', "has no “%(name)”"),
        ('msgid "All"\nmsgstr "100%"', "has no “%”"),
        ('msgid "%s of %s"\nmsgstr "%s"', "it needs %s %s"),
        ('msgid "{size} MB"\nmsgstr "{size.real} MB"', "braces only in {size}"),
        ('msgid "Hi"\nmsgstr "<img src=x>"', "no tags"),
        ('msgid "Hi %(name)s"\nmsgstr "<%(name)s"', "no tags"),
        ('msgid "<b>Hi</b>"\nmsgstr "<b>Helo"', "only these tags: <b> </b>"),
        ('msgid "day"\nmsgid_plural "days"\nmsgstr[0] "dydd"', "asks for 2 forms"),
        ('msgid "day"\nmsgid_plural "days"\nmsgstr[0] "a"\nmsgstr[1] "%d"', "has no “%d”"),
        ('msgctxt "example"\nmsgid "those geese"\nmsgstr "y gwyddau"', "all of one length"),
    ],
)
def test_an_entry_that_would_break_a_page_is_named_and_the_rest_is_kept(tmp_path, entry, reason):
    file = write(tmp_path, "cy", f"{GOOD}\n{entry}\n")
    found, [problem] = catalogues.read(tmp_path)
    assert [each.msgstr for each in found["cy"].entries] == ["Gosodiadau"]
    assert f"“{polib.pofile(entry)[0].msgid}” in {file}, line 4" in problem
    assert reason in problem


def test_a_quote_cannot_end_an_attribute_nor_a_line_break_a_mails_subject(tmp_path):
    write(tmp_path, "cy", 'msgid "Close"\nmsgstr "\\"Cau\\"\\nnawr"')
    assert catalogues.read(tmp_path)[0]["cy"].entries[0].msgstr == "“Cau” nawr"


def test_every_bundled_translation_would_be_accepted():
    found, problems = catalogues.read(settings.LOCALE_PATHS[-1])
    assert ({"en", *found}, problems) == (set(dict(settings.LANGUAGES)), [])


def test_the_exported_strings_are_ready_to_fill_in(tmp_path, capsys):
    call_command("export_strings", "cy")
    strings = polib.pofile(capsys.readouterr().out)
    assert len(strings) > 500
    assert not strings.translated_entries()
    plural = next(entry for entry in strings if entry.msgid_plural)
    plural.msgstr_plural = dict.fromkeys(plural.msgstr_plural, "llawer")
    write(tmp_path, "cy", str(strings))
    found, problems = catalogues.read(tmp_path)
    assert (found["cy"].name, len(found["cy"].entries), problems) == ("Cymraeg", 1, [])
    assert len(plural.msgstr_plural) > 2
