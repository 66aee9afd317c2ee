"""The helper's page, which works as a plain form, and the word list that its script fetches."""

import json

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games import lettering, wording
from games.helper import boards, suggestions
from games.languages import interface_language, languages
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
    slug = request.GET.get("edition")
    edition = _named(offered, slug) if slug else _usual(request, offered)
    language, lengths = languages()[edition.word_list.language], suggestions.lengths(edition)
    pool = suggestions.pool(edition, _length(request, edition, lengths))
    alphabet = language.alphabet
    puzzle = boards.named_puzzle(edition, request.GET.get("game", ""))
    played = boards.boards_of(current_player(request).pk, puzzle, pool.length) if puzzle else []
    board = _chosen_board(request, played)
    typed = _typed(request, pool, board)
    lines = [clues.read(each, alphabet) for each in typed]
    found, texts = pool.suggest(lines), _texts(pool.length, alphabet)
    address = reverse("helper_words", args=[edition.slug])
    setup = {
        "words": f"{address}?length={pool.length}&v={pool.stamp}",
        "length": pool.length,
        "folds": alphabet.table,
        "demo": pool.demo,
        "shown": SHOWN,
        "mostLines": MOST_LINES,
        "texts": texts,
    }
    if unusual := lettering.for_scripts(alphabet):
        setup |= {"alphabet": unusual, "script": static("js/alphabet.js")}
    context = {
        "edition": edition,
        "editions": [
            each for each in offered if (each.is_listed and each.is_offered) or each == edition
        ],
        "game_url": puzzle and puzzle.get_absolute_url(),
        "boards": played,
        "board": board,
        "language": language.tag,
        "lengths": list(lengths),
        "rows": typed if any(typed) else None,
        "length": pool.length,
        "widest": pool.widest,
        "longest_line": LONGEST_LINE,
        "lines": [
            {"typed": text, "tiles": _tiles(line, pool.length, alphabet)}
            for text, line in zip(typed, lines, strict=True)
        ],
        "status": _status(clues.trouble(lines, pool.length), bool(found), texts, alphabet),
        "count": len(found),
        "credit": language.credit,
        "words": found if "all" in request.GET else found[:SHOWN],
        "setup": json.dumps(setup, ensure_ascii=False, separators=(",", ":")),
    }
    return render(request, "helper/page.html", context)


@require_safe
def words(request: Request, slug: str) -> HttpResponse:
    edition = _named(_offered(), slug)
    pool = suggestions.pool(edition, _length(request, edition, suggestions.lengths(edition)))
    # Private, so that no shared cache goes on serving a list that an admin has withdrawn.
    is_current = request.GET.get("v") == pool.stamp
    keep = "private, max-age=31536000, immutable" if is_current else "no-store"
    return HttpResponse(pool.packed, "text/plain; charset=utf-8", headers={"Cache-Control": keep})


def _offered() -> list[Edition]:
    return list(filter(suggestions.is_offered, Edition.objects.select_related("word_list")))


def _named(offered: list[Edition], slug: str) -> Edition:
    for edition in offered:
        if edition.slug == slug:
            return edition
    raise Http404


def _usual(request: Request, offered: list[Edition]) -> Edition:
    """Return the player's home edition, or else one in their language, or else the site's."""
    own_home = current_player(request).home_edition
    site_home = request.site.home_edition.slug if request.site.home_edition else CLASSIC

    def fit(edition: Edition) -> tuple[bool, bool, bool]:
        is_own_language = languages()[edition.word_list.language].tag == interface_language()
        return edition.slug == own_home, is_own_language, edition.slug == site_home

    known = [
        each
        for each in offered
        if each.is_offered and (each.is_listed or each.slug in (own_home, site_home))
    ]
    if not known:
        raise Http404
    return max(known, key=fit)


def _chosen_board(request: Request, played: list[boards.Board]) -> boards.Board | None:
    """Return the board that was asked for, or else the first that is not solved."""
    asked = request.GET.get("board")
    return max(
        played, key=lambda each: (str(each.number) == asked, not each.is_solved), default=None
    )


def _length(request: Request, edition: Edition, lengths: dict[int, int]) -> int:
    """Return the length that was asked for, or else today's puzzle's, or else the commonest."""
    length = chosen_length(request, lengths)
    if length is None and len(lengths) > 1:
        todays = edition.puzzles.filter(date=calendar.today(timezone.now(), visitor_zone(request)))
        length = todays.filter(length__in=lengths).values_list("length", flat=True).first()
    return length or max(lengths, key=lambda each: lengths[each])


def _typed(request: Request, pool: suggestions.Pool, board: boards.Board | None) -> list[str]:
    """Return the text of each line, ending with an empty line for the next guess."""
    if "demo" in request.GET:
        asked = pool.demo
    elif "clear" in request.GET:
        asked = []
    else:
        asked = request.GET.getlist("row", board.lines if board else [])
    typed = [each[:LONGEST_LINE] for each in asked[:MOST_LINES]]
    fewest = 1 if board else FEWEST_LINES
    while len(typed) < fewest or (typed[-1] and len(typed) < MOST_LINES):
        typed.append("")
    return typed


def _tiles(line: clues.Line, length: int, alphabet: Alphabet) -> list[dict[str, str]]:
    marked = [
        {
            "letter": letter,
            "drawn": lettering.letter(letter, alphabet),
            "state": STATES[got],
            "spoken": wording.spoken_mark(got),
        }
        for letter, got in zip(alphabet.tiles(line.shown[:length]), line.marks, strict=False)
    ]
    return marked + [{}] * (length - len(marked))


def _texts(length: int, alphabet: Alphabet) -> dict[str, str]:
    """Return every translated text that the script can show."""
    return {state: wording.spoken_mark(got) for got, state in STATES.items()} | {
        "line": _("Guess %(number)s") % {"number": BLANK},
        "foreign": wording.refusal(refusals.ForeignCharacter(BLANK), alphabet),
        "short": wording.refusal(refusals.TooShort(length), alphabet),
        "long": wording.refusal(refusals.TooLong(length), alphabet),
        "letter": _("The marks for %(letter)s contradict each other") % {"letter": BLANK},
        "position": _("Two different letters are marked in spot %(position)s")
        % {"position": BLANK},
        "room": _("There is no spot left for %(letter)s") % {"letter": BLANK},
        "none": _("No words match. Check the marks."),
    }


def _status(
    trouble: clues.Trouble | None, has_words: bool, texts: dict[str, str], alphabet: Alphabet
) -> str:
    if trouble is None:
        return "" if has_words else texts["none"]
    where = ", ".join(texts["line"].replace(BLANK, str(number)) for number in trouble.lines)
    return f"{where}: {texts[trouble.kind].replace(BLANK, alphabet.upper(trouble.subject))}"
