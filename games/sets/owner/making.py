"""Making, editing, copying, closing and deleting a set."""

from collections.abc import Iterable
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.models import Player
from accounts.players import player_id
from accounts.receipts import drop_receipts, takes_receipt
from games.rules.state import Entry
from games.sets import editing, lists
from games.sets.models import WordSet
from games.sets.owner.access import for_owner
from games.sets.owner.forms import CopyForm, EditForm, ListForm, NewSetForm
from games.web.players import stored_creator
from games.web.requests import Request
from games.web.responses import form_status, personal, see_other, shows_and_takes_forms, unless_gone
from games.words.spelling import quote

WORDS_NAMED = 10


@personal
@require_safe
def mine(request: Request) -> HttpResponse:
    sets = WordSet.objects.filter(owner=player_id(request)).annotate(size=Count("pupils"))
    return render(request, "sets/owner/mine.html", {"sets": sets.order_by("is_closed", "-pk")})


@takes_receipt
@personal
@login_required
@shows_and_takes_forms
def new(request: Request) -> HttpResponse:
    form = NewSetForm(request)
    if not form.is_ready_to_save() or not (owner := _creator(request, form)):
        return _form_page(request, "sets/owner/new.html", form)
    word_set = editing.create(
        owner=owner,
        name=form.cleaned_data["name"],
        language=form.cleaned_data["language"],
        words=form.entries,
        **form.options(),
    )
    return _saved(request, word_set)


@takes_receipt
@for_owner
@shows_and_takes_forms
def copy(request: Request, word_set: WordSet) -> HttpResponse:
    form = CopyForm(request, word_set)
    if not form.is_ready_to_save() or not _creator(request, form):
        return _form_page(request, "sets/owner/copy.html", form)
    copied = editing.copy(
        word_set,
        name=form.cleaned_data["name"],
        with_class=form.cleaned_data["with_class"],
        words=form.entries or None,
    )
    messages.success(request, _("Set copied. This copy has its own link and code."))
    return _saved(request, copied)


@for_owner
@shows_and_takes_forms
def edit(request: Request, word_set: WordSet) -> HttpResponse:
    form = EditForm(request, word_set)
    if not form.is_ready_to_save() or (unchanged := _save_edit(form, word_set)) is None:
        return _form_page(request, "sets/owner/edit.html", form, rows=form.rows)
    messages.success(request, _("Saved"))
    if unchanged:
        message = _(
            "Someone has already started these words, so their clues and rules were not "
            "changed: %(words)s."
        )
        messages.warning(request, message % {"words": _named(unchanged)})
    removed = word_set.words.filter(is_removed=True).select_related("puzzle")
    if kept := [word.entry for word in removed if word.entry in form.stored_entries]:
        message = _(
            "These words were removed, but anyone who had started them still has them: %(words)s."
        )
        messages.warning(request, message % {"words": _named(kept)})
    return _saved(request, word_set)


@for_owner
@require_POST
def close(request: Request, word_set: WordSet) -> HttpResponse:
    editing.close(word_set)
    return see_other(word_set.get_absolute_url())


@for_owner
@require_POST
def reopen(request: Request, word_set: WordSet) -> HttpResponse:
    editing.close(word_set, is_closed=False)
    messages.success(request, _("The set is open again."))
    return see_other(word_set.get_absolute_url())


@for_owner
@require_POST
def clear(request: Request, word_set: WordSet) -> HttpResponse:
    editing.clear_results(word_set, keep_class="keep_class" in request.POST)
    messages.success(request, _("Results deleted."))
    return see_other(word_set.get_absolute_url())


@personal
@login_required
@require_POST
def delete(request: Request, code: str) -> HttpResponse:
    with unless_gone(WordSet.objects.filter(code=code)):
        editing.delete(get_object_or_404(WordSet, code=code, owner=player_id(request)))
    drop_receipts(request)
    messages.success(request, _("Set deleted."))
    return see_other(reverse("sets"))


@transaction.atomic
def _save_edit(form: EditForm, word_set: WordSet) -> list[Entry] | None:
    """Return what `editing.edit` does, or None if another save has just made the form invalid.

    Reading a list can be slow, so the form was validated without the lock, and now is again.
    """
    editing.lock(word_set)
    form.read_stored(word_set)
    form.full_clean()
    if form.errors:
        return None
    name = form.cleaned_data["name"]
    return editing.edit(word_set, name=name, words=form.merged_entries, **form.options())


def _creator(request: Request, form: ListForm) -> Player | None:
    """Return the player or, if they have hit the limit on creating, add an error to the form.

    The usual error page would lose the list that they typed.
    """
    try:
        return stored_creator(request)
    except limits.LimitReached as reached:
        form.refuse_at_limit(reached)
        return None


def _form_page(request: Request, template: str, form: ListForm, **context: object) -> HttpResponse:
    context |= {
        "form": form,
        "word_set": form.word_set,
        "most_bytes": settings.SOLDLE_BODY_KB * 1024,
    }
    response = render(request, template, context, status=form_status(form))
    if form.limit_reached:
        response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        response["Retry-After"] = form.limit_reached.retry_after
    return response


def _saved(request: Request, word_set: WordSet) -> HttpResponse:
    if not word_set.any_spelling and (
        lengths := lists.lengths_without_dictionary(word_set.language, word_set.entries())
    ):
        message = _(
            "This language has no dictionary for these word lengths, so any spelling is "
            "accepted for them: %(lengths)s."
        )
        messages.warning(request, message % {"lengths": ", ".join(map(str, lengths))})
    return see_other(word_set.get_absolute_url())


def _named(entries: Iterable[Entry]) -> str:
    names = [quote(entry.text) for entry in entries]
    return ", ".join(names[:WORDS_NAMED] + ["…"] * (len(names) > WORDS_NAMED))
