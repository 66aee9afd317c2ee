"""The helper's page, which works as a plain form, and the word list that its script fetches."""

import json

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import wording
from games.helper import suggestions
from games.languages import languages
from games.models import Edition
from games.models.puzzles import CLASSIC, MAX_TRIES
from games.rules import calendar, clues, refusals
from games.rules.alphabet import Alphabet
from games.rules.marks import STATES
from games.web.requests import Request, chosen_length, visitor_zone
from games.web.responses import personal

SHOWN = 100
FEWEST_LINES, MOST_LINES = 3, MAX_TRIES
LONGEST_LINE = 60
BLANK = "{}"
"""The placeholder in a message, which the server or the script fills in."""


@personal
@require_safe
def page(request: Request) -> HttpResponse:
    offered = _offered()
    edition = _choose(offered, request.GET.get("edition"))
    language, lengths = languages()[edition.word_list.language], suggestions.lengths(edition)
    pool, alphabet = (
        suggestions.pool(edition, _length(request, edition, lengths)),
        language.alphabet,
    )
    typed = _typed(request, pool)
    lines = [clues.read(each, alphabet) for each in typed]
    found, texts = pool.suggest(lines), _texts(pool.length, alphabet)
    address = reverse("helper_words", args=[edition.slug])
    setup = {
        "words": f"{address}?length={pool.length}&v={pool.stamp}",
        "length": pool.length,
        "folds": alphabet.table,
        "capitals": {letter: alphabet.upper(letter) for letter in alphabet.letters},
        "demo": pool.demo,
        "shown": SHOWN,
        "mostLines": MOST_LINES,
        "texts": texts,
    }
    context = {
        "edition": edition,
        "editions": [each for each in offered if each.is_listed or each == edition],
        "language": language.tag,
        "lengths": list(lengths),
        "rows": typed if any(typed) else None,
        "length": pool.length,
        "longest_line": LONGEST_LINE,
        "lines": [
            {"typed": text, "tiles": _tiles(line, pool.length)}
            for text, line in zip(typed, lines, strict=True)
        ],
        "status": _status(clues.trouble(lines, pool.length), bool(found), texts, alphabet),
        "count": len(found),
        "credit": languages()[edition.word_list.language].credit,
        "words": found if "all" in request.GET else found[:SHOWN],
        "setup": json.dumps(setup, ensure_ascii=False, separators=(",", ":")),
    }
    return render(request, "helper/page.html", context)


@require_safe
def words(request: Request, slug: str) -> HttpResponse:
    edition = _choose(_offered(), slug)
    pool = suggestions.pool(edition, _length(request, edition, suggestions.lengths(edition)))
    # Private, so that no shared cache goes on serving a list that an admin has withdrawn.
    is_current = request.GET.get("v") == pool.stamp
    keep = "private, max-age=31536000, immutable" if is_current else "no-store"
    return HttpResponse(pool.packed, "text/plain; charset=utf-8", headers={"Cache-Control": keep})


def _offered() -> list[Edition]:
    return list(filter(suggestions.is_offered, Edition.objects.select_related("word_list")))


def _choose(offered: list[Edition], slug: str | None) -> Edition:
    """Return the edition named `slug`, or else classic, or else the first listed one."""
    choices = [each for each in offered if each.slug == (slug or CLASSIC)]
    if not slug:
        choices += [each for each in offered if each.is_listed]
    if not choices:
        raise Http404
    return choices[0]


def _length(request: Request, edition: Edition, lengths: dict[int, int]) -> int:
    """Return the length that was asked for, or else today's puzzle's, or else the commonest."""
    length = chosen_length(request, lengths)
    if length is None and len(lengths) > 1:
        todays = edition.puzzles.filter(date=calendar.today(timezone.now(), visitor_zone(request)))
        length = todays.filter(length__in=lengths).values_list("length", flat=True).first()
    return length or max(lengths, key=lambda each: lengths[each])


def _typed(request: Request, pool: suggestions.Pool) -> list[str]:
    """Return the text of each line, ending with an empty line for the next guess."""
    asked = [] if "clear" in request.GET else request.GET.getlist("row")[:MOST_LINES]
    typed = [each[:LONGEST_LINE] for each in (pool.demo if "demo" in request.GET else asked)]
    while len(typed) < FEWEST_LINES or (typed[-1] and len(typed) < MOST_LINES):
        typed.append("")
    return typed


def _tiles(line: clues.Line, length: int) -> list[dict[str, str]]:
    marked = [
        {"letter": letter, "state": STATES[got], "spoken": wording.spoken_mark(got)}
        for letter, got in zip(line.shown[:length], line.marks, strict=False)
    ]
    return marked + [{}] * (length - len(marked))


def _texts(length: int, alphabet: Alphabet) -> dict[str, str]:
    """Return every translated text that the script can show."""
    return {state: wording.spoken_mark(got) for got, state in STATES.items()} | {
        "line": _("Line %(number)s") % {"number": BLANK},
        "foreign": wording.refusal(refusals.ForeignCharacter(BLANK), alphabet),
        "short": wording.refusal(refusals.TooShort(length), alphabet),
        "long": wording.refusal(refusals.TooLong(length), alphabet),
        "letter": _("The marks for %(letter)s disagree") % {"letter": BLANK},
        "position": _("Two letters are correct in position %(position)s") % {"position": BLANK},
        "room": _("No place is left for %(letter)s") % {"letter": BLANK},
        "none": _("No word in this list fits. Check the marks."),
    }


def _status(
    trouble: clues.Trouble | None, has_words: bool, texts: dict[str, str], alphabet: Alphabet
) -> str:
    if trouble is None:
        return "" if has_words else texts["none"]
    where = ", ".join(texts["line"].replace(BLANK, str(number)) for number in trouble.lines)
    return f"{where}: {texts[trouble.kind].replace(BLANK, alphabet.upper(trouble.subject))}"
