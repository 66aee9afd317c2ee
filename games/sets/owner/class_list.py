"""The class's names and PINs, and one pupil's page."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.editing import EditingForm
from accounts.receipts import takes_receipt
from games.languages import languages
from games.models import Game
from games.models.games import MAX_NICKNAME_LENGTH
from games.play.layouts import tiles
from games.sets import editing, pupils, results
from games.sets.models import Pupil, WordSet
from games.sets.owner.access import for_owner
from games.web.forms import LineField
from games.web.requests import Request
from games.web.responses import form_status, see_other, shows_and_takes_forms, unless_gone


class PupilForm(forms.Form):
    """A pupil's name. It is not checked for rudeness, since a real name may look rude."""

    name = LineField(label=gettext_lazy("Pupil’s name"), max_length=MAX_NICKNAME_LENGTH)


class RenameForm(EditingForm, PupilForm):
    pass


@takes_receipt
@for_owner
@shows_and_takes_forms
def pins(request: Request, word_set: WordSet) -> HttpResponse:
    """List the class, and add a pupil to it."""
    form = PupilForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            limits.NEW_GUESTS.spend(limits.client_address(request))
            pupil = pupils.join(word_set, form.cleaned_data["name"])
        except pupils.SetIsFull:
            form.add_error("name", _("This class is full. Remove a pupil first."))
        else:
            messages.success(request, _("Added. The pupil joins with this name and PIN."))
            return see_other(reverse("set_pupil", args=[word_set.code, pupil.pk]) + "?pin")
    context = {
        "word_set": word_set,
        "pupils": results.in_order(word_set),
        "shows_pins": "pins" in request.GET,
        "form": form,
    }
    return render(request, "sets/owner/pins.html", context, status=form_status(form))


@for_owner
@shows_and_takes_forms
def show(request: Request, word_set: WordSet, pk: int) -> HttpResponse:
    if request.method == "POST":
        with transaction.atomic():
            editing.lock(word_set)
            pupil = get_object_or_404(word_set.pupils, pk=pk)
            form = RenameForm(request.POST, initial=vars(pupil))
            if form.is_valid():
                pupils.rename(pupil, form.cleaned_data["name"])
                messages.success(request, _("Saved"))
                return see_other(request.path)
    else:
        pupil = get_object_or_404(word_set.pupils, pk=pk)
        form = RenameForm(initial=vars(pupil))
    context = {
        "word_set": word_set,
        "language": languages()[word_set.language],
        "pupil": pupil,
        "form": form,
        "shows_pin": "pin" in request.GET,
        "words": _words(word_set, pupil),
    }
    return render(request, "sets/owner/pupil.html", context, status=form_status(form))


@takes_receipt
@for_owner
@require_POST
def reset_pin(request: Request, word_set: WordSet, pk: int) -> HttpResponse:
    pupils.reset_pin(get_object_or_404(word_set.pupils, pk=pk))
    messages.success(request, _("New PIN created. The old one no longer works."))
    return see_other(reverse("set_pupil", args=[word_set.code, pk]) + "?pin")


@for_owner
@require_POST
def remove(request: Request, word_set: WordSet, pk: int) -> HttpResponse:
    with unless_gone(Pupil.objects.filter(pk=pk)):
        pupils.remove(get_object_or_404(word_set.pupils, pk=pk))
    messages.success(request, _("The pupil and their results were deleted."))
    return see_other(word_set.get_absolute_url())


def _words(word_set: WordSet, pupil: Pupil) -> list[dict[str, object]]:
    """Return each word with the pupil's result, and the boards that they played."""
    own = results.ClassResults(word_set, pupil)
    boards = {
        game.puzzle_id: [
            {
                "tiles": tiles.tiles_of(game.puzzle, turn, 0),
                "spoken": tiles.speak(game.puzzle, turn),
            }
            for turn in game.history
        ]
        for game in Game.objects.filter(player=pupil.player_id).select_related("puzzle")
    }
    return [
        {
            "entry": word.entry,
            "result": result,
            "boards": [
                boards[pk] for pk in (word.puzzle_id, word.second_puzzle_id) if pk in boards
            ],
        }
        for word, result in zip(own.words, own.rows[0].results, strict=True)
        if not word.is_removed or result != results.WordResult()
    ]
