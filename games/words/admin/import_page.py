"""The import page: a form, a preview, and the import itself."""

import ctypes
import dataclasses
import gc
import sys
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.helpers import AdminForm
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_protect
from django_htmx.http import HttpResponseClientRedirect

from games.languages import reload_languages
from games.models import WordList
from games.words import importing
from games.words.admin.import_form import ImportForm, Upload
from games.words.files import names
from games.words.files.reader import Reading
from games.words.files.table import FileError
from games.words.preview import COLUMNS, OptionsForm, Preview

SHOWN_WORDS, SHOWN_REJECTIONS, SHOWN_DUPLICATES, SHOWN_MISSING = 20, 500, 20, 10
SECTIONS = {
    gettext_lazy("The words"): ["file", "pasted", "phrases"],
    gettext_lazy("The list to add them to"): ["word_list", "name", "language", "role"],
}


def may_import(request: HttpRequest) -> bool:
    return request.user.has_perms(["games.add_word", "games.change_word"])


class ImportPage:
    def __init__(self, lists: "admin.ModelAdmin[WordList]", request: HttpRequest) -> None:
        self.lists = lists
        self.request = request
        self.may_add_list = lists.has_add_permission(request)
        self.may_remove = request.user.has_perm("games.delete_word")

    def respond(self) -> HttpResponse:
        """Handle any step of the import.

        The CSRF token is checked here, since the middleware would answer a long paste with a bare
        400.
        """
        if not may_import(self.request):
            raise PermissionDenied
        reload_languages()  # another worker may just have saved one
        try:
            self.request.POST  # noqa: B018
        except RequestDataTooBig:
            return self._too_much_pasted()
        response = csrf_protect(self._step)(self.request)
        if self.request.method == "POST":
            _release_memory()
        return response

    def _step(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return self._show_form()
        if "token" in request.POST:
            return self._follow_up(request.POST["token"])
        form = ImportForm(request.POST, request.FILES, may_add_list=self.may_add_list)
        if form.is_valid() and (word_list := form.upload.destination()):
            form.upload.keep(request.user.pk)
            return self._preview(form.upload, word_list, form.preview)
        return self._show_form(form)

    def _show_form(self, form: ImportForm | None = None) -> HttpResponse:
        initial = {"word_list": self.request.GET.get("word_list")}
        form = form or ImportForm(initial=initial, may_add_list=self.may_add_list)
        fieldsets: Any = [
            (title, {"fields": [name for name in section if name in form.fields]})
            for title, section in SECTIONS.items()
        ]
        sections = AdminForm(form, fieldsets, {})  # type: ignore[arg-type]
        return self._render("import", title=_("Import words"), sections=sections)

    def _too_much_pasted(self) -> HttpResponse:
        # A browser that is still sending shows a broken connection instead of the answer.
        while self.request.read(1 << 20):
            pass
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE / (1 << 20)
        message = _(
            "That is too much to paste: the limit is %(size)s MB. "
            "Save the words as a file, and upload that."
        )
        messages.error(self.request, message % {"size": f"{limit:g}"})
        return self._show_form()

    def _follow_up(self, token: str) -> HttpResponse:
        """Import what the preview showed or, if a choice has changed, preview again."""
        request = self.request
        upload = Upload.find(request.user.pk, token)
        if not (upload and (word_list := upload.destination())):
            return self._out_of_date()
        replace = "replace" in request.POST
        if (word_list.pk is None and not self.may_add_list) or (replace and not self.may_remove):
            raise PermissionDenied
        choices = OptionsForm(request.POST)
        try:
            preview = upload.preview(choices.options())
        except FileError as error:
            preview = upload.preview()  # an encoding that the file cannot be in, say
            preview.question = str(error)
        wants_import = "redraw" not in request.POST and not request.headers.get("HX-Request")
        # Edits made since the preview would be undone unseen. A script that removes no word may
        # leave the version out.
        version = word_list.version if replace or "version" in request.POST else None
        is_outdated = version is not None and request.POST.get("version") != str(version)
        if wants_import and preview.is_ready and not (choices.has_changed() or is_outdated):
            try:
                return self._import(upload, word_list, preview.reading, replace, version)
            except importing.ListChanged:
                upload.keep(request.user.pk)
                word_list.refresh_from_db()
                is_outdated = True
        if wants_import and is_outdated:
            messages.warning(request, _("The list has changed since your last preview."))
        if wants_import:
            messages.warning(request, _("Nothing is imported yet. Check this preview first."))
        return self._preview(upload, word_list, preview, replace)

    def _preview(
        self, upload: Upload, word_list: WordList, preview: Preview, replace: bool = False
    ) -> HttpResponse:
        reading = preview.reading
        if reading.needs_phrases:
            reading.notes.append(
                _(
                    "To import words with spaces, hyphens or apostrophes, start again and tick "
                    "“Allow phrases”."
                )
            )
        plan = importing.preview(word_list, reading, role=upload.role, replace=replace)
        return self._render(
            "import_preview",
            title=_("Preview the import"),
            upload=upload,
            word_list=word_list,
            preview=preview,
            plan=plan,
            missing=", ".join(row.text for row in plan.missing[:SHOWN_MISSING]),
            may_remove=self.may_remove,
            planning=self._planning(upload, word_list, reading),
            rejected=_first(SHOWN_REJECTIONS, reading.rejected),
            skipped=_first(SHOWN_REJECTIONS, reading.skipped),
            duplicates=_first(SHOWN_DUPLICATES, reading.duplicates),
            new_words=_first(SHOWN_WORDS, plan.new),
            changes=_changes(plan, shows_all=self.request.POST.get("redraw") == "all"),
        )

    def _planning(self, upload: Upload, word_list: WordList, reading: Reading) -> dict[str, Any]:
        """Offer to plan a dated file's days: in one of the list's editions, or in its first."""
        has_perm = self.request.user.has_perm
        if not (has_perm("games.change_edition") and reading.has_dates(upload.language)):
            return {}
        editions = list(word_list.editions.all()) if word_list.pk else []
        if not (editions or has_perm("games.add_edition")):
            return {}
        return {"editions": editions, "query": _handover(upload, reading)}

    def _import(
        self,
        upload: Upload,
        word_list: WordList,
        reading: Reading,
        replace: bool,
        version: int | None,
    ) -> HttpResponse:
        request = self.request
        if not upload.take(request.user.pk):
            return self._out_of_date()
        if "plan" in request.POST:
            reading = _without_texts(upload, reading)
        log = self.lists.log_change if word_list.pk else self.lists.log_addition
        plan = importing.carry_out(
            word_list, reading, role=upload.role, replace=replace, version=version
        )
        log(request, word_list, f"Imported {upload.source}: {plan.summary}.")
        done = _("Imported into “%(list)s”: %(summary)s.")
        messages.success(request, done % {"list": word_list, "summary": plan.summary})
        for warning in plan.warnings:
            messages.warning(request, warning)
        if "plan" in request.POST:
            dataclasses.replace(upload, word_list_id=word_list.pk).keep(request.user.pk)
            url = reverse("admin:games_edition_plan_new", args=[word_list.pk])
            return redirect(f"{url}?{_handover(upload, reading)}")
        return self._redirect_after_import(word_list)

    def _out_of_date(self) -> HttpResponse:
        messages.warning(
            self.request,
            _(
                "This preview has expired or was already imported. "
                "If the words are not in the list, preview them again."
            ),
        )
        url = reverse("admin:games_wordlist_import")
        is_htmx = self.request.headers.get("HX-Request")
        return HttpResponseClientRedirect(url) if is_htmx else redirect(url)

    def _redirect_after_import(self, word_list: WordList) -> HttpResponse:
        if word_list.editions.exists() or not self.request.user.has_perm("games.add_edition"):
            query = {"word_list__id__exact": word_list.pk}
            return redirect(reverse("admin:games_word_changelist", query=query))
        messages.info(
            self.request, _("Next, create an edition: the daily game that uses these words.")
        )
        return redirect(reverse("admin:games_edition_add", query={"word_list": word_list.pk}))

    def _render(self, page: str, **context: object) -> HttpResponse:
        context |= self.lists.admin_site.each_context(self.request) | {"opts": self.lists.opts}
        return render(self.request, f"admin/games/wordlist/{page}.html", context)


def _without_texts(upload: Upload, reading: Reading) -> Reading:
    """Read the file again with no clues. The plan may take them for notes, which show later."""
    texts = (names.CLUE, names.DEFINITION)
    columns = tuple(names.IGNORED if each in texts else each for each in reading.options.columns)
    return upload.preview(dataclasses.replace(reading.options, columns=columns)).reading


def _handover(upload: Upload, reading: Reading) -> str:
    """Return the query that has the plan's page read the same file, from the same sheet."""
    options = reading.options
    return urlencode({"upload": upload.token, "sheet": options.sheet, "encoding": options.encoding})


def _release_memory() -> None:
    """Give freed memory back to the system. A million words would leave 440 MB in the worker."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)  # glibc keeps freed memory until it is asked


def _changes(plan: importing.Plan, *, shows_all: bool) -> dict[str, object]:
    """Return the replaced values with their labels. Those that seem converted come first."""
    labels = COLUMNS | {"text": COLUMNS[names.WORD], "is_suggested": COLUMNS[names.SUGGESTED]}
    changes = sorted(plan.changes, key=lambda change: not change.seems_converted)
    labelled = [(labels[change.field], change) for change in changes]
    return _first(len(labelled) if shows_all else SHOWN_WORDS, labelled)


def _first(count: int, items: list[Any]) -> dict[str, object]:
    return {"shown": items[:count], "more": max(len(items) - count, 0)}
