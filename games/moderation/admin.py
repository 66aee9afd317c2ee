"""The queue's page in the admin."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.utils import translation

from accounts.models import User
from games.moderation import queue
from games.moderation.kinds import KINDS, Reportable
from games.moderation.queue import Case
from games.web.forms import LineField
from games.web.responses import see_other, shows_and_takes_forms

CASES_A_PAGE = 25


class DecisionForm(forms.Form):
    kind = forms.ChoiceField(choices=[(key, key) for key in KINDS])
    target = forms.IntegerField()
    seen = forms.CharField(required=False)
    action = forms.ChoiceField(choices=[(each, each) for each in ("rename", "remove", "dismiss")])


@permission_required("games.moderate", raise_exception=True)
@shows_and_takes_forms
@translation.override("en")
def queue_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _show(request)
    form = DecisionForm(request.POST)
    sent = form.cleaned_data if form.is_valid() else {}
    case = Case.find(sent["kind"], sent["target"]) if sent else None
    if case is None:
        messages.info(request, "That report is no longer in the queue.")
    elif case.stamp != sent["seen"]:
        messages.warning(
            request, "Nothing was done, because the text changed while your page was open."
        )
    else:
        try:
            messages.success(request, _decide(request, case, sent["action"]))
        except forms.ValidationError as error:
            return _show(request, refused=case, errors=error.messages, status=422)
    return see_other(request.get_full_path())


def _decide(request: HttpRequest, case: Case, action: str) -> str:
    """Carry out the admin's decision, and return a message that says what was done."""
    user, item = cast(User, request.user), case.item
    if action == "dismiss" or item is None:
        queue.dismiss(case, user)
        count = len(case.complaints)
        return (
            f"Dismissed {count} report{pluralize(count)} of “{case.texts[0]}”. "
            "Nothing else changed."
        )
    old = item.text
    if action == "remove":
        queue.remove(item, user)
        verb = "Removed"
    else:
        queue.rename(item, _new_text(request, item), user)
        verb = "Renamed"
    now = Reportable.find(case.key, case.target)
    return f"{verb} “{old}”. " + (f"It is now “{now.text}”." if now else case.kind.removal)


def _new_text(request: HttpRequest, item: Reportable) -> str:
    text: str = LineField(max_length=item.kind.max_length).clean(request.POST.get("text"))
    if text == item.text:
        raise forms.ValidationError("The new text is the same as the current one.")
    return text


def _show(
    request: HttpRequest, status: int = 200, refused: Case | None = None, **extra: Any
) -> HttpResponse:
    page = Paginator(queue.waiting(), CASES_A_PAGE).get_page(request.GET.get("p"))
    found = [refused] if refused else [Case.find(each["kind"], each["target"]) for each in page]
    user = cast(User, request.user)
    cases = [
        (case, case.item and case.kind.may_change(case.item.row, user)) for case in found if case
    ]
    context = {"title": "Reported by players", "page": page, "cases": cases, **extra}
    context |= admin.site.each_context(request)
    return render(request, "admin/moderation/queue.html", context, status=status)
