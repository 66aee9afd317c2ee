"""Planning from a file: a form, a preview, and storing the plan. Also the plan's download."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import salted_hmac

from accounts.receipts import takes_receipt_if
from games.models import Edition, WordList
from games.schedule import plan_files
from games.schedule.admin import plan_preview
from games.schedule.admin.changes import log_change
from games.schedule.admin.days import month_url, viewable_edition
from games.schedule.admin.plan_preview import PlanOptionsForm, PlanPreview
from games.schedule.admin.rows import fingerprint
from games.schedule.forms import free_address
from games.schedule.plans import CheckedDay, PlanError, check_plan, store_plan, summary
from games.web.requests import Request
from games.web.responses import csv_download, go_to
from games.words.admin.import_form import SourceForm, Upload
from games.words.files import reader
from games.words.files.table import FileError

UNSAVED = 0
"""The id of an edition that is only previewed. No day has it, so its schedule reads as empty."""


def download(request: Request, pk: int) -> HttpResponse:
    edition = viewable_edition(request, pk)
    return csv_download(f"{edition.slug}-plan.csv", plan_files.as_csv(edition))


@takes_receipt_if(lambda fields: "confirm" in fields)
def plan_edition(request: Request, pk: int) -> HttpResponse:
    if not request.user.has_perm("games.change_edition"):
        raise PermissionDenied
    return PlanPage(request, viewable_edition(request, pk)).respond()


@takes_receipt_if(lambda fields: "confirm" in fields)
def plan_new_edition(request: Request, pk: int) -> HttpResponse:
    """Plan a list's first edition, which is created only when the plan is stored."""
    if not request.user.has_perms(["games.add_edition", "games.change_edition"]):
        raise PermissionDenied
    words = get_object_or_404(WordList, pk=pk)
    if made := words.editions.first():  # from another tab, or before going Back
        return go_to(request, month_url(made, made.first_date))
    return PlanPage(request, Edition(pk=UNSAVED, name=words.name[:60], word_list=words)).respond()


class PlanPage:
    def __init__(self, request: Request, edition: Edition) -> None:
        self.request, self.edition = request, edition
        self.is_new = edition.pk == UNSAVED

    def respond(self) -> HttpResponse:
        request = self.request
        # An import of words hands its upload over in the address.
        if token := request.POST.get("token") or request.GET.get("upload"):
            return self._follow_up(token)
        if request.method != "POST":
            return self._render("plan", form=SourceForm())
        form = SourceForm(request.POST, request.FILES)
        if form.is_valid():
            word_list = self.edition.word_list
            try:
                upload = Upload(*form.source(), word_list.pk, "", word_list.language, None)
                preview = PlanPreview(upload, self.edition, reader.Options(), request.POST)
            except FileError as error:
                form.add_error(None, str(error))
            else:
                upload.keep(request.user.pk)
                return self._preview(upload, preview)
        return self._render("plan", form=form)

    def _follow_up(self, token: str) -> HttpResponse:
        """Store what the preview showed or, if anything has changed, preview again."""
        request, fields = self.request, self.request.POST or self.request.GET
        if not (upload := Upload.find(request.user.pk, token)):
            message = "This preview has expired or was already saved. Check the schedule."
            return self._start_again(message)
        try:
            preview = PlanPreview(upload, self.edition, PlanOptionsForm(fields).options(), fields)
        except FileError as error:
            return self._start_again(str(error))
        if self.is_new and preview.file.days:
            # Any earlier day would be dealt one of the planned words, and give it away.
            self.edition.first_date = min(day.date for day in preview.file.days)
        if "confirm" in request.POST:
            if preview.is_ready and (days := self._store(preview)):
                upload.take(request.user.pk)
                return self._done(days)
            messages.warning(
                request,
                "Nothing is planned yet: a day or a choice has changed since your last preview. "
                "Check this one first.",
            )
        return self._preview(upload, preview)

    def _preview(self, upload: Upload, preview: PlanPreview) -> HttpResponse:
        days = check_plan(self.edition, preview.file.days)
        errors = len(preview.reading.rejected) + sum(bool(day.errors) for day in days)
        return self._render(
            "plan_preview",
            upload=upload,
            preview=preview,
            months=plan_preview.months(self.edition, days),
            summary=summary(days) if days else "",
            errors=errors,
            warnings=sum(bool(day.warnings) for day in days),
            is_ready=preview.is_ready and not errors,
            shown=self._fingerprint(days),
        )

    def _store(self, preview: PlanPreview) -> list[CheckedDay]:
        """Store the plan if it and its days are as the preview showed them, and else return []."""
        edition = self.edition
        try:
            with transaction.atomic():
                if self.is_new:
                    edition = Edition.objects.create(
                        name=edition.name,
                        slug=free_address(edition.name),
                        word_list=edition.word_list,
                        first_date=edition.first_date,
                    )
                days = store_plan(edition, preview.file.days)
                if self.request.POST.get("shown") != self._fingerprint(days):
                    transaction.set_rollback(True)
                    return []
                log_change(self.request, edition, f"Planned from a file: {summary(days)}.")
        except PlanError:
            return []
        self.edition = edition
        return days

    def _fingerprint(self, days: Sequence[CheckedDay]) -> str:
        """Identify the plan, and what it would replace."""
        edition = self.edition
        seen = [(day.planned, fingerprint(edition, day.planned.date, day.before)) for day in days]
        return salted_hmac(__name__, ascii(seen), algorithm="sha256").hexdigest()[:16]

    def _done(self, days: list[CheckedDay]) -> HttpResponse:
        messages.success(self.request, f"Planned {self.edition}: {summary(days)}.")
        if self.is_new:  # its page has the link for players
            return redirect("admin:games_edition_change", self.edition.pk)
        return redirect(month_url(self.edition, min(day.planned.date for day in days)))

    def _start_again(self, message: str) -> HttpResponse:
        messages.warning(self.request, message)
        return go_to(self.request, self.request.path)

    def _render(self, page: str, **context: Any) -> HttpResponse:
        context |= admin.site.each_context(self.request)
        context |= {"edition": self.edition, "title": f"Plan {self.edition} from a file"}
        return render(self.request, f"admin/games/edition/{page}.html", context)
