from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Edition
from games.models.puzzles import MAX_TRIES
from games.rules import totals
from games.rules.totals import Impossible, Totals

COUNTS = ("played", "won", "streak", "best_streak")
BARS = {tries: f"wins_{tries}" for tries in range(1, MAX_TRIES + 1)}
EARLIEST_DATE = date(2000, 1, 1)


def _count(label: Any, most: int = totals.MAX_GAMES) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=most)


def as_typed(brought: Totals) -> dict[str, Any]:
    """Return these totals as values for the form's fields."""
    counts = {name: getattr(brought, name) for name in (*COUNTS, "last_date")}
    return counts | {BARS[tries]: wins for tries, wins in brought.distribution.items()}


class TotalsForm(forms.Form):
    """Totals from another game, typed in or pasted. Once valid, they are in `totals`."""

    edition = forms.ChoiceField(label=_("Import into"), required=False)
    last_date = forms.DateField(
        label=_("Last day you played the other game"),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    played = _count(_("Games played"))
    won = _count(_("Games won"))
    streak = _count(_("Current streak"), totals.MAX_STREAK)
    best_streak = _count(_("Best streak"), totals.MAX_STREAK)
    pasted = forms.CharField(
        label=_("Or paste your stats as JSON"),
        required=False,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false"}),
    )

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        *,
        edition: Edition,
        choices: Iterable[Edition],
        today: date,
        earlier: Totals | None,
    ) -> None:
        """`today` is the player's own, and `earlier` what they last brought into this edition."""
        initial = {"edition": edition.slug} | (as_typed(earlier) if earlier else {})
        super().__init__(data, initial=initial)
        self.tries, self.today = edition.tries, today
        cast(forms.ChoiceField, self.fields["edition"]).choices = [
            (each.slug, each.label) for each in choices
        ]
        for tries, name in BARS.items():
            self.fields[name] = _count(str(tries))

    def counts(self) -> list[forms.BoundField]:
        return [self[name] for name in COUNTS]

    def bars(self) -> list[forms.BoundField]:
        """Return a field for each of the edition's tries, and any others that are filled in."""
        return [
            self[name]
            for tries, name in BARS.items()
            if tries <= self.tries or self[name].value() not in (None, "", "0", 0)
        ]

    def clean_last_date(self) -> date:
        day: date = self.cleaned_data["last_date"]
        if day > self.today:
            raise forms.ValidationError(gettext("The last day played cannot be in the future."))
        if day < EARLIEST_DATE:
            raise forms.ValidationError(gettext("The last day played is too long ago."))
        return day

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.totals: Totals = self._pasted() if self.cleaned_data["pasted"] else self._typed()
        except Impossible as error:
            raise forms.ValidationError(_explain(error)) from None

    def _pasted(self) -> Totals:
        data = self.cleaned_data
        try:
            pasted = totals.from_json(data["pasted"], data["last_date"], self.tries)
        except (ValueError, RecursionError):
            message = gettext("That is not a JSON object. Copy all of it, from { to }.")
            raise forms.ValidationError({"pasted": message}) from None
        # An initial value comes from the last import, so it may differ from what was pasted.
        same = as_typed(pasted)
        for name in (*COUNTS, *BARS.values()):
            if data[name] not in (None, same.get(name, 0), self.initial.get(name)):
                raise forms.ValidationError(
                    gettext(
                        "The numbers you typed do not match the ones you pasted. "
                        "Clear one or the other."
                    )
                )
        return pasted

    def _typed(self) -> Totals:
        data = self.cleaned_data
        names = {field.name: str(field.label) for field in self.counts()}
        names["distribution"] = gettext("Wins by number of tries")
        bars = {n: data[name] or 0 for n, name in BARS.items() if n <= self.tries or data[name]}
        if data["played"] is None:
            raise Impossible(names["played"], "missing")
        if data["won"] is None and not any(bars.values()):
            raise Impossible(names["won"], "missing")
        streak = data["streak"] or 0
        typed = Totals(
            played=data["played"],
            won=sum(bars.values()) if data["won"] is None else data["won"],
            distribution=bars,
            streak=streak,
            best_streak=streak if data["best_streak"] is None else data["best_streak"],
            last_date=data["last_date"],
        )
        totals.check_tries(typed, names["distribution"], self.tries)
        totals.check(typed, names)
        return typed


def _explain(error: Impossible) -> str:
    messages = {
        "missing": gettext("“%(field)s” is missing."),
        "more than": gettext("“%(field)s” cannot be more than “%(limit)s”."),
        "not a count": gettext("“%(field)s” must be a whole number from 0 to %(limit)s."),
        "not six counts": gettext("“%(field)s” must hold six counts, for one to six tries."),
        "too many tries": gettext(
            "“%(field)s” includes wins that took more than this edition’s %(limit)s "
            "tries. Choose another edition."
        ),
        "too long": gettext("That is over %(limit)s characters. Paste only the totals."),
        "too deep": gettext("That is nested over %(limit)s levels deep. Paste only the totals."),
    }
    return messages[error.problem] % {"field": error.field, "limit": error.limit}
