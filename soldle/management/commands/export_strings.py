import gettext
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import polib
from django import conf
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import to_locale

from games.management import word_files
from soldle.translations import catalogues
from soldle.translations.entries import Unusable

FILE = "LC_MESSAGES/django.po"


class Command(BaseCommand):
    help = "Write the interface's strings to standard output, as a .po file to translate."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", help="the language to translate into, such as cy or pt-br")

    def handle(self, *args: Any, code: str, **options: Any) -> None:
        try:
            code = catalogues.language_code(code)
        except Unusable as reason:
            raise CommandError(f"{reason}.") from None
        bundled = Path(settings.LOCALE_PATHS[-1])
        own = bundled / to_locale(code) / FILE
        # Every bundled catalogue has every string.
        strings = polib.pofile(str(own if own.exists() else bundled / "fr" / FILE))
        plurals = _plurals(code, bundled)
        strings.header = "An entry that is left empty keeps the text that Soldle comes with."
        strings.metadata = catalogues.CONTENT_TYPE | {
            "Language": to_locale(code),
            catalogues.PLURALS: plurals,
            catalogues.NAME: dict(settings.LANGUAGES).get(code) or catalogues.known_name(code),
            catalogues.DIRECTION: "rtl" if code.split("-")[0] in settings.LANGUAGES_BIDI else "ltr",
        }
        forms = range(catalogues.count_forms(plurals))
        for entry in strings:
            present = entry.msgstr or " | ".join(entry.msgstr_plural.values())
            entry.tcomment = present if own.exists() else ""
            entry.msgstr = ""
            entry.msgstr_plural = dict.fromkeys(forms, "") if entry.msgid_plural else {}
        word_files.write_csv(self.stdout, str(strings))


def _plurals(code: str, bundled: Path) -> str:
    """The language's Plural-Forms header: Soldle's, or else Django's, or else that of English."""
    for folder in (bundled, Path(conf.__file__).with_name("locale")):
        headers = gettext.translation("django", folder, [to_locale(code)], fallback=True).info()
        if "plural-forms" in headers:
            return headers["plural-forms"]
    return catalogues.ENGLISH_PLURALS
