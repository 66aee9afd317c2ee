"""The page at a set's invitation link. It asks who is playing, then leads to their next word."""

from http import HTTPStatus
from typing import Any, NamedTuple

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.players import current_player, player_id
from accounts.receipts import drop_receipts, takes_receipt
from games import decency
from games.models import Game, short_codes
from games.models.games import MAX_NICKNAME_LENGTH
from games.play import display
from games.rules.referee import Outcome
from games.sets import finding, progress, pupils, session
from games.sets.models import PIN_LENGTH, Pupil, WordSet
from games.web.forms import LineField
from games.web.missing import Missing
from games.web.requests import Request
from games.web.responses import form_status, personal, see_other, shows_and_takes_forms


class NameForm(forms.Form):
    """A pupil's name.

    Only `_join` checks it for rudeness: the owner may have given a pupil a name that looks rude.
    """

    nickname = LineField(
        max_length=MAX_NICKNAME_LENGTH,
        error_messages={"required": gettext_lazy("Type your first name.")},
        widget=forms.TextInput(
            {
                "autofocus": True,
                "autocomplete": "off",  # or a shared tablet would list the class
                "autocapitalize": "words",
                "autocorrect": "off",
                "spellcheck": "false",
                "dir": "auto",
            }
        ),
    )


class PlayedWord(NamedTuple):
    text: str
    is_found: bool
    took_second_go: bool


@takes_receipt
@personal
@shows_and_takes_forms
def invite(request: Request, code: str) -> HttpResponse:
    word_set = finding.invited_or_404(code)
    if word_set.is_closed:
        return _page(request, word_set, "closed")
    pupil = session.current_pupil(request, word_set)
    if request.method == "POST":
        try:
            return _take_name(request, word_set, pupil)
        except WordSet.DoesNotExist:  # it was deleted meanwhile
            raise Missing(finding.MISSING_FOR_PUPIL) from None
    if pupil is None:
        return _page(request, word_set, "name", form=NameForm())
    done = progress.of(pupil)
    if go := done.next:
        return redirect("set_word", code, pupil.pk, go.code)
    return _page(request, word_set, "end", **_ending(pupil, done))


@personal
@require_safe
def who(request: Request, code: str) -> HttpResponse:
    """Ask whoever typed the set's code whether they are the pupil that this browser remembers."""
    word_set = finding.invited_or_404(code)
    pupil = session.current_pupil(request, word_set)
    if pupil is None or word_set.is_closed:
        return redirect(word_set.get_invite_url())
    return _page(request, word_set, "who_is_there", pupil=pupil)


@personal
@require_POST
def leave(request: Request, code: str) -> HttpResponse:
    session.leave_all(request)
    drop_receipts(request)
    return see_other(reverse("set_invite", args=[code]))


@personal
@require_POST
def second_go(request: Request, code: str, pk: int) -> HttpResponse:
    word_set = finding.invited_or_404(code)
    pupil = session.current_pupil(request, word_set)
    if pupil and pupil.pk == pk and not word_set.is_closed:
        progress.start_second_go(pupil)
    return see_other(word_set.get_invite_url())


def _take_name(request: Request, word_set: WordSet, present: Pupil | None) -> HttpResponse:
    """Handle the name and PIN forms.

    A new name joins the set. A taken one needs its PIN, or the button "I am a different Sam".
    """
    form = NameForm(request.POST)
    if not form.is_valid():
        return _page(request, word_set, "name", form_status(form), form=form)
    name = form.cleaned_data["nickname"]
    namesakes = pupils.called(word_set, name)
    if "another" in request.POST or not (namesakes or "pin" in request.POST):
        return _join(request, word_set, form)
    if "pin" in request.POST:
        return _come_back(request, word_set, name)
    if present in namesakes:
        return see_other(word_set.get_invite_url())
    return _page(request, word_set, "pin", nickname=name)


def _join(request: Request, word_set: WordSet, form: NameForm) -> HttpResponse:
    name = form.cleaned_data["nickname"]
    try:
        decency.validate_decent(name)
        limits.NEW_GUESTS.spend(limits.client_address(request))
        # A pupil starts with the tablet's own setting, so a teacher can choose for the class.
        small_letters = current_player(request).small_letters
        session.enter(request, pupils.join(word_set, name, small_letters=small_letters))
    except forms.ValidationError:
        message = _("That name could be read as rude. If it is your real name, ask your teacher.")
        form.add_error("nickname", message)
    except pupils.SetIsFull:
        form.add_error("nickname", _("This class is full. Ask your teacher."))
    else:
        return see_other(word_set.get_invite_url())
    return _page(request, word_set, "name", form_status(form), form=form)


def _come_back(request: Request, word_set: WordSet, name: str) -> HttpResponse:
    pin, status = short_codes.read(request.POST["pin"]), HTTPStatus.UNPROCESSABLE_ENTITY
    if len(pin) != PIN_LENGTH or not pin.isdecimal():
        error = _("Your PIN has 4 numbers.")
        return _page(request, word_set, "pin", status, nickname=name, error=error)
    try:
        session.enter(request, pupils.come_back(word_set, name, pin))
    except pupils.WrongPin:
        error = _("That PIN is not right. Try again, or ask your teacher.")
    except pupils.PupilIsLocked:
        error = _("Too many tries. Wait a little, or ask your teacher for a new PIN.")
        status = HTTPStatus.TOO_MANY_REQUESTS
    else:
        return see_other(word_set.get_invite_url())
    namesakes = [pupil.label for pupil in pupils.called(word_set, name)[1:]]
    return _page(request, word_set, "pin", status, nickname=name, error=error, namesakes=namesakes)


def _ending(pupil: Pupil, done: progress.Progress) -> dict[str, Any]:
    games = Game.objects.filter(player=pupil.player_id).select_related("puzzle").in_bulk()
    found_later = {go.word_id for go in done.second if go.outcome == Outcome.WON}
    words = [
        PlayedWord(
            text=result.answers[0],
            is_found=go.outcome == Outcome.WON or go.word_id in found_later,
            took_second_go=go.word_id in found_later,
        )
        for go in done.first
        if go.game_id in games and (result := display.short_result(games[go.game_id]))
    ]
    return {
        "pupil": pupil,
        "words": words,
        "found": sum(word.is_found for word in words),
        "to_try_again": 0 if done.has_second_go else len(done.second),
        "language": pupil.word_set.language,
    }


def _page(
    request: Request, word_set: WordSet, name: str, status: int = HTTPStatus.OK, **context: Any
) -> HttpResponse:
    context |= {
        "set_name": word_set.name,
        "code": word_set.invite_code,
        "is_owner": word_set.owner_id == player_id(request),
    }
    return render(request, f"sets/playing/{name}.html", context, status=status)
