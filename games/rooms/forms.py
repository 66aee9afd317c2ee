from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.models import Edition, Site
from games.models.games import MAX_NICKNAME_LENGTH
from games.models.puzzles import CLASSIC
from games.models.site import current_site
from games.rooms import words
from games.rooms.models import DEFAULT_ROUNDS, DEFAULT_SECONDS, MAX_ROUNDS
from games.sets.models import WordSet
from games.web.forms import DecentLineField

MINUTES = [1, 2, 3, 5, 10]


def set_choice(word_set: WordSet) -> str:
    """A set's value in the `edition` field. No edition's slug has a colon."""
    return f"set:{word_set.code}"


class SeatForm(forms.Form):
    nickname = DecentLineField(
        label=_("Your nickname"), max_length=MAX_NICKNAME_LENGTH, always=True
    )


class RoomForm(SeatForm):
    edition = forms.ChoiceField(label=_("Words from"), required=False)
    rounds = forms.IntegerField(
        label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS, initial=DEFAULT_ROUNDS
    )
    seconds = forms.TypedChoiceField(
        label=_("Time per round"),
        coerce=int,
        required=False,
        initial=DEFAULT_SECONDS,
    )
    only_watches = forms.BooleanField(label=_("Host without playing"), required=False)

    def __init__(self, *args: Any, host: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        may_have_sets = host.pk and current_site().offers(Site.Feature.SETS)
        own = (
            {
                set_choice(each): each
                for each in host.word_sets.filter(is_closed=False).order_by("-pk")
            }
            if may_have_sets
            else {}
        )
        editions = words.editions().select_related("word_list")
        self.sources: dict[str, Edition | WordSet] = {each.slug: each for each in editions} | own

        # Only these are shown, but whoever knows an unlisted edition's address may name it.
        known = editions & Edition.objects.known_to(host.pk)
        usual = editions & Edition.objects.offered().filter(slug=CLASSIC)
        shown: list[tuple[Any, Any]] = [(each.slug, each.label) for each in known or usual]
        self.has_sets = bool(own)
        if own:
            shown.append((_("Your word sets"), [(key, each.name) for key, each in own.items()]))
        self.has_words = bool(shown)
        self.fields["edition"].choices = [(key, key) for key in self.sources]  # type: ignore[attr-defined]
        self.fields["edition"].widget.choices = shown
        self.fields["seconds"].choices = [  # type: ignore[attr-defined]
            (
                60 * count,
                ngettext("%(count)d minute", "%(count)d minutes", count) % {"count": count},
            )
            for count in MINUTES
        ]

    def clean_edition(self) -> Edition | WordSet:
        source = self.sources.get(self.cleaned_data["edition"] or CLASSIC)
        if source is None:
            raise forms.ValidationError(self.fields["edition"].error_messages["required"])
        return source

    def clean_seconds(self) -> int:
        return self.cleaned_data["seconds"] or DEFAULT_SECONDS

    def clean(self) -> None:
        source, rounds = self.cleaned_data.get("edition"), self.cleaned_data.get("rounds")
        if source and rounds and (count := words.count(source)) < rounds:
            message = ngettext(
                "There is only %(count)d word to play, and a match repeats none.",
                "There are only %(count)d words to play, and a match repeats none.",
                count,
            )
            self.add_error("rounds", message % {"count": count})
