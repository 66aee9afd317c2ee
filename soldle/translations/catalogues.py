"""Reads and compiles the operator's .po files. The settings import this, so it uses no app."""

import gettext
import re
from dataclasses import dataclass
from pathlib import Path

import polib
from django.conf.locale import LANG_INFO
from django.utils.translation import to_language, to_locale

from soldle.backups.files import replacing
from soldle.translations.entries import Unusable, make_usable

NAME, DIRECTION, PLURALS = "X-Language-Name", "X-Direction", "Plural-Forms"
ENGLISH_PLURALS = "nplurals=2; plural=(n != 1);"
CONTENT_TYPE = {"Content-Type": "text/plain; charset=UTF-8"}
CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,5}){0,2}")


@dataclass(frozen=True)
class Catalogue:
    """One language's usable translations."""

    name: str
    is_right_to_left: bool
    entries: polib.POFile


def language_code(typed: str) -> str:
    """Turn pt_BR into pt-br, and a plain pt too, since that is the code of Soldle's Portuguese."""
    code = to_language(typed.replace("_", "-"))
    if not CODE.fullmatch(code):
        raise Unusable(f"“{typed}” is not a language code, such as cy or pt-br")
    return "pt-br" if code == "pt" else code


def known_name(code: str) -> str:
    """The language's name for itself, or its code if Django does not know the language."""
    name = str(LANG_INFO.get(code, {}).get("name_local", ""))
    return name[:1].upper() + name[1:] or code


def read(folder: Path) -> tuple[dict[str, Catalogue], list[str]]:
    """Return the catalogues by language code, and a line for each file or entry left out."""
    found: dict[str, Catalogue] = {}
    problems: list[str] = []
    for path in sorted({*folder.rglob("*.po"), *folder.glob("*/LC_MESSAGES/*.po")}):  # and links
        try:
            name, *rest = path.relative_to(folder).parts
            if rest != ["LC_MESSAGES", "django.po"]:
                raise Unusable(f"a translation belongs at {folder}/CODE/LC_MESSAGES/django.po")
            if (code := language_code(name)) in found:
                raise Unusable(f"another folder is for {code} too")
            found[code] = _read_file(path, code, problems)
        except Unusable as reason:
            problems.append(f"Left out {path}: {reason}.")
    return found, problems


def compile_into(folder: Path, catalogues: dict[str, Catalogue]) -> None:
    """Write a .mo file for each catalogue, and delete any other."""
    stale = set(folder.glob("*/LC_MESSAGES/django.mo"))
    for code, catalogue in catalogues.items():
        path = folder / to_locale(code) / "LC_MESSAGES/django.mo"
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(catalogue.entries.to_binary())
        stale.discard(path)
    for path in stale:
        path.unlink()


def _read_file(path: Path, code: str, problems: list[str]) -> Catalogue:
    try:
        written = polib.pofile(str(path), encoding="utf-8")
    except UnicodeDecodeError:
        raise Unusable("it is not in UTF-8") from None
    except (OSError, ValueError) as error:
        raise Unusable(str(error).replace(f" {path}", "")) from None
    plurals = written.metadata.get(PLURALS, ENGLISH_PLURALS)
    forms = count_forms(plurals)
    usable = polib.POFile()
    usable.metadata = CONTENT_TYPE | {PLURALS: plurals}
    for entry in written.translated_entries():
        try:
            make_usable(entry, forms)
            usable.append(entry)
        except Unusable as reason:
            problems.append(f"Left out “{entry.msgid}” in {path}, line {entry.linenum}: {reason}.")
    return Catalogue(
        name=written.metadata.get(NAME) or known_name(code),
        is_right_to_left=written.metadata.get(DIRECTION, "").lower() == "rtl",
        entries=usable,
    )


def count_forms(plurals: str) -> int:
    """Return the number of forms in a Plural-Forms header, once its formula has been tried."""
    found = re.fullmatch(r"nplurals *= *(\d) *; *plural=([^;]+);?", plurals)
    try:
        if found and max(map(gettext.c2py(found[2]), range(200))) < int(found[1]):
            return int(found[1])
    except (ValueError, ZeroDivisionError):
        pass
    raise Unusable(f"its {PLURALS} header should be a formula like “{ENGLISH_PLURALS}”")
