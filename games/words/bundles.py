"""Loads the lists and editions that come with Soldle, without undoing an admin's edits."""

import hashlib
import math
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import connection, transaction
from django.db.models import Model

from games import shipped
from games.languages import fixture_files, languages, read_toml
from games.models import Edition, Role, Seed, Word, WordList
from games.models.puzzles import CLASSIC
from games.models.site import Site
from games.models.words import MAX_DEFINITION_LENGTH
from games.rules.alphabet import Alphabet
from games.rules.refusals import ForeignCharacter
from games.words.signals import announce_change
from games.words.spelling import Unfit, tidy_definition
from games.words.store import Row, read_rows, write_rows

RUDE_FILE = "corrections/rude.txt"
DEFINITIONS_FILE = "definitions.txt"
WORD_FILES = {"guesses.txt": "guess", "answers.txt": "answer", "blocked.txt": "blocked"}
"""The role that each file gives its words."""


class Bundle:
    """A word list that comes with Soldle: a fixtures folder that has a `list.toml`.

    The folder's name is the list's slug.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.slug = folder.name
        self.seed = f"list:{self.slug}"
        self.fields = read_toml(folder / "list.toml", "name", "language")
        self.editions = self.fields.pop("editions", {})
        self.position = self.fields.pop("position", math.inf)
        self.name = self.fields["name"]
        self._check("list.toml", WordList, self.fields)
        for slug, fields in self.editions.items():
            self._check(f"list.toml, [editions.{slug}]", Edition, fields)
        if self.fields["language"] not in languages():
            raise ImproperlyConfigured(f"{folder}: its language has no language.toml.")

    @property
    def is_shipped(self) -> bool:
        """Whether this is Soldle's list, or a copy that corrects it, rather than the host's own."""
        return shipped.has(self.folder) or shipped.was_loaded(self.slug)

    def obstacle(self) -> str:
        """Say why Soldle's list must stay out of this site, if it must."""
        if not shipped.has(self.folder):
            return ""
        if shipped.is_own_language(language := self.fields["language"]):
            return f"this site has its own language with the code “{language}”"
        lists = WordList.objects.filter(slug=self.slug)
        if shipped.was_loaded(self.slug):
            # An admin may have deleted it, and then made a list that no bundle has ever filled.
            word_list = lists.first()
            is_taken = bool(word_list and not _was_filled(word_list))
        else:
            is_taken = lists.exists() or not shipped.has(fixture_files("list.toml")[self.slug])
        return f"this site has its own list “{self.slug}”" if is_taken else ""

    @cached_property
    def checksum(self) -> str:
        files = sorted(path for path in self.folder.iterdir() if path.suffix in {".txt", ".toml"})
        files += self.folder.glob(RUDE_FILE)
        return hashlib.sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()

    def rows(self, alphabet: Alphabet) -> Iterator[Row]:
        """Read the word files. Each line is a word, then optionally a tab and its frequency."""
        for name, role in WORD_FILES.items():
            for line in self._lines(name):
                text, _, frequency = line.partition("\t")
                try:
                    key, zipf = alphabet.fold(text), float(frequency or 0)
                except (ForeignCharacter, ValueError):
                    raise ImproperlyConfigured(
                        f"{self.folder / name}: {line!r} is not a word of this alphabet, "
                        "with at most a number after it."
                    ) from None
                yield Row(key, text if key == text else alphabet.lower(text), role, "", zipf)
        yield from self._places(alphabet)

    def wanted(self, alphabet: Alphabet) -> dict[str, Row]:
        """Return the list as it is shipped, by key, with its definitions and rude words marked."""
        rows = {row.key: row for row in self.rows(alphabet)}
        for key in rows.keys() & {alphabet.fold(word) for word in self.rude_words()}:
            rows[key] = rows[key]._replace(is_suggested=False)
        for key, definition in self._definitions(alphabet):
            if key in rows:
                rows[key] = rows[key]._replace(definition=definition)
        return rows

    def _definitions(self, alphabet: Alphabet) -> Iterator[tuple[str, str]]:
        """Read the definitions. Each line is a word, a tab and its definition."""
        for line in self._lines(DEFINITIONS_FILE):
            try:
                text, definition = line.split("\t")
                yield alphabet.fold(text), tidy_definition(definition.strip())
            except (ForeignCharacter, ValueError, Unfit):
                raise ImproperlyConfigured(
                    f"{self.folder / DEFINITIONS_FILE}: {line!r} is not a word, a tab and "
                    f"a definition of at most {MAX_DEFINITION_LENGTH} characters."
                ) from None

    def _places(self, alphabet: Alphabet) -> Iterator[Row]:
        """Read places.txt. Each line is a name, role, latitude, longitude and other|names."""
        for line in self._lines("places.txt"):
            name, role, latitude, longitude, *others = line.replace("|", "\t").split("\t")
            key = alphabet.fold(name)
            yield Row(key, name, role, latitude=float(latitude), longitude=float(longitude))
            for other in others:
                yield Row(alphabet.fold(other), other, Role.GUESS.value, stands_for=key)

    def rude_words(self) -> list[str]:
        lines = (line.partition("#")[0] for line in self._lines(RUDE_FILE))
        return [word for line in lines for word in line.split()]

    def _check(self, where: str, model: type[Model], fields: dict[str, Any]) -> None:
        if unknown := ", ".join(sorted(fields.keys() - {each.name for each in model._meta.fields})):
            raise ImproperlyConfigured(f"{self.folder}/{where}: unknown {unknown}.")

    def _lines(self, name: str) -> list[str]:
        path = self.folder / name
        lines = path.read_text("utf-8-sig").splitlines() if path.exists() else []
        return [line for line in lines if line.strip()]


def bundle_of(word_list: WordList) -> Bundle | None:
    """The bundle that the list was loaded from, if it was."""
    path = fixture_files("list.toml").get(word_list.slug)
    bundle = Bundle(path.parent) if path else None
    is_loaded = bundle and Seed.objects.filter(name=bundle.seed).exists() and not bundle.obstacle()
    return bundle if is_loaded else None


def outdated() -> list[Bundle]:
    """The bundles that have changed since they were last loaded."""
    loaded = dict(Seed.objects.values_list("name", "checksum"))
    bundles = [Bundle(path.parent) for path in fixture_files("list.toml").values()]
    bundles.sort(key=lambda bundle: bundle.position)  # editions are listed in the order made
    changed = [bundle for bundle in bundles if loaded.get(bundle.seed) != bundle.checksum]
    return [bundle for bundle in changed if not bundle.obstacle()]


def left_out() -> list[str]:
    """A line for each of Soldle's lists that is not loaded, because the site uses its name."""
    bundles = [Bundle(path.parent) for path in sorted(shipped.folder().glob("*/list.toml"))]
    return [
        f"Left out the bundled list “{bundle.name}” and its editions: {reason}."
        for bundle in bundles
        if (reason := bundle.obstacle())
    ]


@transaction.atomic
def load(bundle: Bundle) -> list[str]:
    """Load the words, and add any new edition. Return a line for each edition that is left out."""
    _, is_new = Seed.objects.update_or_create(
        name=bundle.seed, defaults={"checksum": bundle.checksum}
    )
    if is_new:
        defaults = {"is_public": True, "is_dictionary": True} | bundle.fields
        WordList.objects.get_or_create(slug=bundle.slug, defaults=defaults)
        if bundle.is_shipped:
            shipped.note_loaded(bundle.slug)
    word_list = WordList.objects.select_for_update(no_key=True).filter(slug=bundle.slug).first()
    if word_list is None:  # an admin deleted it
        return []
    _load_words(bundle, word_list)
    with connection.cursor() as cursor:  # or the first queries are planned for an empty table
        cursor.execute(f"ANALYZE {Word._meta.db_table}")
    notes = _add_editions(bundle, word_list, is_new=is_new)
    announce_change(word_list)
    return notes


def _add_editions(bundle: Bundle, word_list: WordList, *, is_new: bool) -> list[str]:
    """Each edition is offered once, so that none comes back after an admin has deleted it."""
    is_unwanted = bundle.is_shipped and _shows_only_its_own()
    notes = []
    for slug, fields in bundle.editions.items():
        if not (Seed.objects.get_or_create(name=f"edition:{slug}")[1] or is_new):
            continue
        if Edition.objects.filter(slug=slug).exists():
            reason = f"another edition has the address “{slug}”"
        elif is_unwanted:
            reason = "this site shows only its own editions"
        else:
            defaults = {"word_list": word_list, "is_listed": True, "is_bundled": bundle.is_shipped}
            Edition.objects.create(slug=slug, **defaults | fields)
            continue
        notes.append(
            f"Left out the edition “{fields.get('name', slug)}”: {reason}. "
            f"An admin can make one from the list “{word_list}”."
        )
    return notes


def _shows_only_its_own() -> bool:
    """Whether an admin has said so, or has taken every bundled edition off the games page."""
    had_bundled = Seed.objects.filter(name=f"edition:{CLASSIC}").exists()
    shown = Edition.objects.filter(is_bundled=True, is_listed=True, is_active=True)
    return Site.objects.filter(only_own_editions=True).exists() or (
        had_bundled and not shown.exists()
    )


def _was_filled(word_list: WordList) -> bool:
    return bool(word_list.dictionary_lengths) or word_list.words.filter(edited=False).exists()


def _load_words(bundle: Bundle, word_list: WordList) -> None:
    wanted = bundle.wanted(word_list.alphabet)
    word_list.dictionary_lengths = sorted(
        {len(key) for key, row in wanted.items() if row.role != Role.BLOCKED}
    )
    word_list.save()
    untouched = read_rows(word_list, edited=False)
    touched = {
        *word_list.words.filter(edited=True).values_list("key", flat=True),
        *word_list.removed.values_list("key", flat=True),
    }
    changed = [
        row for key, row in wanted.items() if key not in touched and untouched.get(key) != row
    ]
    write_rows(word_list, changed, edited=False, deleted=untouched.keys() - wanted.keys())
    # Only once, or a definition that an admin has cleared would come back.
    has_definitions = any(row.definition for row in wanted.values())
    if has_definitions and Seed.objects.get_or_create(name=f"definitions:{bundle.slug}")[1]:
        _define_edited_words(word_list, wanted)


def _define_edited_words(word_list: WordList, wanted: dict[str, Row]) -> None:
    """Add definitions to words that were edited before the bundle had any, keeping the edits."""
    defined = [
        row._replace(definition=wanted[key].definition)
        for key, row in read_rows(word_list, edited=True, definition="").items()
        if key in wanted and wanted[key].definition
    ]
    write_rows(word_list, defined, edited=True)
