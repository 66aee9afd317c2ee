"""The form that an import begins with, and the upload that waits while it is previewed."""

import secrets
import zlib
from dataclasses import dataclass, field
from typing import Any, Self

from django import forms
from django.core.cache import cache
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.languages import language_choices, languages
from games.models import Role, WordList
from games.words import importing
from games.words.files import reader
from games.words.files.table import MAX_BYTES, FileError, check_size
from games.words.forms import ListChoiceField
from games.words.preview import Preview

PREVIEW_SECONDS = 3600


@dataclass(frozen=True)
class Upload:
    """A file that is waiting for its import to be confirmed.

    It is kept in the shared cache, since another machine may get the confirmation.
    """

    source: str
    packed: bytes
    word_list_id: int | None
    name: str
    language: str
    role: str | None
    token: str = field(default_factory=secrets.token_urlsafe)
    phrases: bool = False

    def preview(self, options: reader.Options | None = None) -> Preview:
        language = languages()[self.language]
        alphabet = language.alphabet.for_phrases if self.phrases else None
        return Preview(zlib.decompress(self.packed), language, options, alphabet=alphabet)

    def destination(self) -> WordList | None:
        """Return the list to import into, which is unsaved if it is new.

        None if the chosen list has since been deleted or has changed language.
        """
        if self.word_list_id is None:
            return importing.draft_list(name=self.name, language=self.language)
        return WordList.objects.filter(pk=self.word_list_id, language=self.language).first()

    def keep(self, user_id: object) -> None:
        """Cache the upload, replacing the user's last, so that abandoned ones do not pile up."""
        cache.set(_key(user_id), self, PREVIEW_SECONDS)

    @classmethod
    def find(cls, user_id: object, token: str) -> Self | None:
        upload = cache.get(_key(user_id))
        return upload if isinstance(upload, cls) and upload.token == token else None

    def take(self, user_id: object) -> bool:
        """Remove the upload from the cache. Of two confirmations at once, only one gets True."""
        return bool(cache.delete(_key(user_id)))


def _key(user_id: object) -> str:
    return f"word-upload:{user_id}"


class SourceForm(forms.Form):
    """Takes a file, or pasted text."""

    file = forms.FileField(
        label=_("File"),
        required=False,
        help_text=format_lazy(
            _(
                "A spreadsheet (xlsx, xls, ods), CSV, plain text or JSON, up to {size} MB. "
                "You can choose the columns in the preview."
            ),
            size=MAX_BYTES >> 20,
        ),
    )
    pasted = forms.CharField(
        label=_("Or paste the words"),
        required=False,
        strip=False,  # blank lines count towards line numbers
        widget=forms.Textarea({"rows": 8, "class": "vLargeTextField", "spellcheck": "false"}),
        help_text=_(
            "One word per line, words separated by commas, or cells copied from a spreadsheet."
        ),
    )

    def clean(self) -> None:
        if self.errors:
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"].strip()
        if file and pasted:
            self.add_error("file", _("Choose a file or paste the words, not both."))
        elif not file and not pasted:
            self.add_error("file", _("Choose a file, or paste the words below."))

    def source(self) -> tuple[str, bytes]:
        """Return what to call the file or text, and its bytes, compressed."""
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if not file:
            return gettext("pasted text"), zlib.compress(pasted.encode(), level=1)
        check_size(file.size)
        return f"“{file.name}”", zlib.compress(file.read(), level=1)


class ImportForm(SourceForm):
    phrases = forms.BooleanField(
        label=_("Allow phrases"),
        required=False,
        help_text=_("Words may have spaces, hyphens and apostrophes, which players don’t type."),
    )
    word_list = ListChoiceField(
        WordList.objects.all(), label=_("List"), required=False, empty_label=_("A new list")
    )
    name = forms.CharField(
        label=_("New list’s name"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"class": "vTextField"}),
        help_text=_("A new list is private: players cannot see its words."),
    )
    language = forms.ChoiceField(
        label=_("New list’s language"),
        required=False,
        choices=lambda: [("", _("Choose one")), *language_choices()],
    )
    role = forms.ChoiceField(
        label=_("Role"),
        required=False,
        choices=[
            ("", _("Answer (existing words keep their role)")),
            (Role.ANSWER, _("Answer: it can be the word of the day")),
            (Role.GUESS, _("Guess: accepted, but never picked as the word of the day")),
            (Role.BLOCKED, _("Blocked: not accepted as a guess")),
        ],
        help_text=_("For words that have no role in the file."),
    )

    upload: Upload
    preview: Preview

    def __init__(self, *args: Any, may_add_list: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not may_add_list:
            del self.fields["name"], self.fields["language"]
            self.fields["word_list"] = ListChoiceField(WordList.objects.all(), label=_("List"))

    def clean(self) -> None:
        if not self.errors:
            super().clean()
            self._check_destination()
        if not self.errors:
            try:
                self.upload = self._upload()
                self.preview = self.upload.preview()
            except FileError as error:
                self.add_error("file" if self.cleaned_data["file"] else "pasted", str(error))

    def _check_destination(self) -> None:
        if self.cleaned_data["word_list"]:
            if self.cleaned_data.get("name"):
                self.add_error("name", _("Choose a list above or name a new one, not both."))
            return
        if not self.cleaned_data["name"]:
            self.add_error("name", _("Name the new list, or choose a list above."))
        if not self.cleaned_data["language"]:
            self.add_error("language", _("Choose the language of the words."))

    def _upload(self) -> Upload:
        given = self.cleaned_data
        word_list = given["word_list"]
        return Upload(
            *self.source(),
            word_list_id=word_list.pk if word_list else None,
            name=given.get("name", ""),
            language=word_list.language if word_list else given["language"],
            role=given["role"] or None,
            phrases=given["phrases"],
        )
