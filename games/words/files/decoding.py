"""Turns a file's bytes into text, whatever it was saved with."""

import codecs
import re
import unicodedata
from itertools import islice, pairwise

import charset_normalizer

from games.rules.alphabet import Alphabet
from games.words.files.table import SAMPLE, FileError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Excel's kinds of CSV are saved in. Of equally likely ones, the first is taken.
WESTERN = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "MS-DOS 850"}
PUNCTUATION = "‘’“”«»–—…¿¡€£°ºª·•×½©®™\u00a0"
FOREIGN, GARBLED = 1, 3

_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_CELL = re.compile(r'[^\t\r\n,;|"]+')
_ACCENTS_ONLY = re.compile("[À-ÿ]{4}")


def decode(data: bytes, alphabet: Alphabet) -> tuple[str, str]:
    """The text, and the name of its encoding if that had to be guessed."""
    text, guess = _decode(data, alphabet)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_CONTROL.findall(text[:4096])) > max(4, len(text[:4096]) // 20):
        raise FileError("This is not a text file. Save the words as CSV, plain text or xlsx.")
    return text, guess


def _decode(data: bytes, alphabet: Alphabet) -> tuple[str, str]:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide), ""
        except UnicodeDecodeError:
            raise FileError("The file is cut short or damaged. Save it again.") from None
    try:
        return data.decode(), ""
    except UnicodeDecodeError as error:
        if _is_mostly_utf8(data):
            line = len((data[: error.start] + b".").splitlines())
            raise FileError(
                f"Line {line} is not in UTF-8, as the rest of the file is. "
                "Type that line again, and save the file as UTF-8."
            ) from None
    encoding = _likeliest(data, alphabet)
    return data.decode(encoding, "replace"), WESTERN.get(encoding, encoding)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero that goes with each separator and plain letter.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > max(len(data[:4096]) // 20, 1) and min(even, odd) * 10 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode(errors="replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) >= 2 * broken


def _likeliest(data: bytes, alphabet: Alphabet) -> str:
    """A short list is too little for statistics, but we know which letters to expect in it."""
    telling = (line[:2000] for line in data.splitlines() if not line.isascii())
    sample = b"\n".join(islice(telling, SAMPLE))

    def oddness(encoding: str) -> float:
        cells = _CELL.findall(sample.decode(encoding, "replace"))
        scores = [_oddness(cell.strip(), alphabet) for cell in cells if not cell.isascii()]
        return sum(scores) / max(len(scores), 1)

    best = min(WESTERN, key=oddness)
    if oddness(best) <= FOREIGN:
        return best
    guesses = [match.encoding for match in charset_normalizer.from_bytes(sample)]
    return min([best, *guesses], key=oddness)


def _oddness(cell: str, alphabet: Alphabet) -> int:
    strangers = {each for each in cell if not each.isascii() and each not in alphabet.table}
    letters = strangers - set(PUNCTUATION)
    if (
        not all(unicodedata.category(each)[0] in "LM" for each in letters)
        or _ACCENTS_ONLY.search(cell)
        or any(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(cell))
    ):
        return GARBLED
    is_broken_word = " " not in cell and strangers.intersection(cell[1:-1]) - {"’"}
    return FOREIGN if letters or is_broken_word else 0
