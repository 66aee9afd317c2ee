"""A digest's text, in the active language and within a length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import get_language_bidi, ngettext
from django.utils.translation import gettext as _

from games.leagues.digest.names import harmless
from games.leagues.digest.summary import MOST_NAMES, Summary
from games.leagues.winners import Won
from games.models.site import current_site
from games.rules.points import week_of

LONGEST = 4000
"""The longest digest, in characters. Some services allow more, but nobody would read it."""


@dataclass(frozen=True)
class Section:
    heading: str = ""
    lines: Sequence[str] = field(default_factory=list)


@dataclass(frozen=True)
class Digest:
    sections: Sequence[Section]
    link: str

    def text(self, bold: str = "") -> str:
        """Join the sections into one text, with `bold` on each side of every heading."""
        paragraphs = [
            "\n".join([f"{bold}{each.heading}{bold}", *each.lines] if each.heading else each.lines)
            for each in self.sections
        ]
        return "\n\n".join([*paragraphs, f"{_('Play today’s puzzle')}\n{self.link}"])


def write(
    summary: Summary, origin: str, *, longest: int = LONGEST, is_test: bool = False
) -> Digest:
    """Write the digest, with as many nicknames as fit.

    `longest` is in UTF-16 units, which is how Discord counts.
    """
    edition = summary.league.edition
    link = origin + (edition.get_absolute_url() if edition.is_offered else reverse("hub"))
    for most in range(MOST_NAMES, 0, -1):
        sections = [_title(summary, is_test), *_body(summary, most)]
        digest = Digest([_directed(section) for section in sections], link)
        if len(digest.text(bold="**").encode("utf-16-le")) // 2 <= longest:
            break
    return digest


def _directed(section: Section) -> Section:
    return Section(
        section.heading and _with_direction(section.heading),
        list(map(_with_direction, section.lines)),
    )


def _with_direction(line: str) -> str:
    """Start the line with an invisible character that sets its writing direction.

    A chat app would guess the direction from the line's letters, which may be only a nickname's.
    """
    if get_language_bidi():
        return "\N{RIGHT-TO-LEFT MARK}" + line
    return "\N{LEFT-TO-RIGHT MARK}" + line if "\N{FIRST STRONG ISOLATE}" in line else line


def _title(summary: Summary, is_test: bool) -> Section:
    names = summary.league.name, current_site().name, summary.league.edition.label
    # The sun keeps a name from the start of a line, where "-" or "1." would begin a list.
    title = "☀️ " + " · ".join(map(harmless, names))
    return Section(title, [_("This is a test of the daily digest.")] if is_test else [])


def _body(summary: Summary, most: int) -> Iterator[Section]:
    if summary.won:
        yield Section(lines=[_announcement(won, most) for won in summary.won])
    yield _scores(summary, most)
    if summary.table:
        yield _table(summary, most)
    if summary.streak:
        streak = ngettext(
            "Group streak: %(count)d day", "Group streak: %(count)d days", summary.streak
        )
        yield Section(lines=["🔥 " + streak % {"count": summary.streak}])


def _announcement(won: Won, most: int) -> str:
    if won.is_week:
        period = _("Week of %(date)s") % {"date": date_format(won.period.first, "MONTH_DAY_FORMAT")}
    else:
        period = date_format(won.period.first, "YEAR_MONTH_FORMAT")
    line = ngettext(
        "%(period)s: won by %(names)s with %(count)d point",
        "%(period)s: won by %(names)s with %(count)d points",
        won.points,
    )
    names = _names(won.names, most, won.unnamed)
    return "🏆 " + line % {"period": period, "names": names, "count": won.points}


def _scores(summary: Summary, most: int) -> Section:
    heading = _("Scores so far for %(date)s") if summary.may_change else _("Scores for %(date)s")
    lines = [f"{score} · {_names(names, most)}" for score, names in summary.scores.items()]
    nobody = _("Nobody has finished yet.") if summary.may_change else _("Nobody finished.")
    return Section(
        heading % {"date": date_format(summary.day, "MONTH_DAY_FORMAT")}, lines or [nobody]
    )


def _table(summary: Summary, most: int) -> Section:
    monday = date_format(week_of(summary.day).first, "MONTH_DAY_FORMAT")
    # Not "1.": Markdown would number the lines afresh, and break the ties.
    lines = [
        f"{row.place} · {harmless(row.member.nickname)} — {row.points}"
        for row in summary.table[:most]
    ]
    heading = _("Points in the week of %(date)s") % {"date": monday}
    return Section(heading, lines + _more(len(summary.table) - most))


def _names(names: Sequence[str], most: int, unnamed: int = 0) -> str:
    return " ".join([", ".join(map(harmless, names[:most])), *_more(len(names[most:]) + unnamed)])


def _more(count: int) -> list[str]:
    if count <= 0:
        return []
    return [ngettext("and %(count)d more", "and %(count)d more", count) % {"count": count}]
