"""Keeps a form on an older page from undoing newer work.

The form carries a fingerprint of each stored value that it showed. When it comes back, a value that
has changed since is kept if the user left it alone, and is a conflict if they changed it too. A
POST without fingerprints, such as a script's, is saved as it is.

A view locks the row, then reads it, validates the form and saves, all in one transaction.
"""

import contextlib
import hashlib
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from soldle.text import LONGEST

QUOTED_CHARACTERS = 200


def fingerprint(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:10]


class EditingForm(forms.BaseForm):
    """A mixin for a form whose `initial` is what is stored. Its template must draw `form.shown`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # After Back, a browser may fill a fresh page with the older one's values, which would then
        # count as changes. Longer text is worth keeping until it is sent: see editing.js.
        for field in self.fields.values():
            widget: Any = getattr(field.widget, "widget", field.widget)  # the admin wraps some
            if not isinstance(widget, forms.Textarea):
                widget.attrs["autocomplete"] = "off"

    def shown(self) -> str:
        fingerprints = urlencode(self._stored_fingerprints())
        return render_to_string("includes/shown.html", {"fingerprints": fingerprints})

    def full_clean(self) -> None:
        shown, stored = dict(parse_qsl(self.data.get("shown", ""))), self._stored_fingerprints()
        newer = [name for name in stored if shown.get(name, stored[name]) != stored[name]]
        self._edited = [name for name in newer if fingerprint(self._sent(name)) != shown[name]]
        if newer:  # bring the data up to date, as if the page had been drawn just now
            data: Any = self.data.copy()  # type: ignore[attr-defined]
            for name in set(newer) - set(self._edited):
                data.setlist(name, self._texts(name, self.initial[name]))
            data["shown"] = urlencode(stored)
            self.data = data
        super().full_clean()

    def clean(self) -> dict[str, Any] | None:
        for name in self._edited:
            # Saving what is already stored, as a double tap does, is no conflict.
            cleaned = self._texts(name, self.cleaned_data.get(name, self[name].data))
            if cleaned != self._texts(name, self.initial[name]):
                self.add_error(name, self._conflict(name))
        return super().clean()

    def _stored_fingerprints(self) -> dict[str, str]:
        return {
            name: fingerprint(self._texts(name, self.initial[name]))
            for name, field in self.fields.items()
            if name in self.initial and not field.disabled
        }

    def _sent(self, name: str) -> list[str]:
        value = self[name].data
        with contextlib.suppress(forms.ValidationError):
            value = self.fields[name].to_python(value)  # a date comes in the user's own format
        return self._texts(name, value)

    def _texts(self, name: str, value: object) -> list[str]:
        """Return a field's value as text that is the same whether it was stored or posted."""
        prepared = self.fields[name].prepare_value(value)
        values = prepared if isinstance(prepared, list) else [prepared]
        texts = (str(each).replace("\r\n", "\n").strip() for each in values if each is not None)
        return sorted(filter(None, texts))

    def _conflict(self, name: str) -> str:
        choices = getattr(self.fields[name], "choices", [])
        labels = {str(value): str(label) for value, label in choices}
        texts = [labels.get(text, text) for text in self._texts(name, self.initial[name])]
        message = _(
            "“%(field)s” was cleared while your page was open. Save again to keep your version."
        )
        if texts:
            message = _(
                "“%(field)s” was changed to “%(value)s” while your page was open. "
                "Save again to keep your version."
            )
        value = Truncator(", ".join(texts)[:LONGEST]).chars(QUOTED_CHARACTERS)
        return message % {"field": self[name].label, "value": value}


class EditingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """An admin page whose change form is an EditingForm. It does not cover `list_editable`."""

    def get_form(
        self, request: HttpRequest, obj: Model | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return type(form.__name__, (EditingForm, form), {}) if obj else form

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method != "POST" or object_id is None:
            return super().changeform_view(request, object_id, *args, **kwargs)
        with transaction.atomic():
            if obj := self.get_object(request, unquote(object_id)):
                self.lock(obj)  # before Django's view reads it again
            return super().changeform_view(request, object_id, *args, **kwargs)

    def lock(self, obj: Any) -> None:
        """Make any other save of this object wait until the transaction ends."""
        self.model.objects.select_for_update(no_key=True).filter(pk=obj.pk).exists()
