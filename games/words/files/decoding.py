"""Turns a file's bytes into text, whatever it was saved with."""

import math
import re

import charset_normalizer
from django.utils.translation import gettext as _

from games.rules.alphabet import Alphabet
from games.words.files.table import FileError

# Of those that fit equally well, the first is taken.
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_32": "UTF-32",
    "utf_16_le": "UTF-16 LE",
    "utf_16_be": "UTF-16 BE",
    "cp1252": "Windows-1252",
    "mac_roman": "Mac Roman",
    "cp850": "MS-DOS 850",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1255": "Windows-1255",
    "cp932": "Shift JIS",
    "euc_jp": "EUC-JP",
}
PUNCTUATION = "‘’“”«»–—…¿¡€£°ºª·•×½©®™\u00a0"

_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
# What the wrong encoding makes of letters: a sign or a capital within a word, or only accents.
_GARBLED = re.compile(
    rf"(?<![\w ])[a-zA-Z]+[{PUNCTUATION}][a-z]+(?![\w ])(?<![’'][st])"
    "|[a-z][À-ÖØ-Þ]|[ß-ÿ][A-Z]|[¡-˝‘-≥](?=[¡-˝‘-≥]{2})"
)


def detect(data: bytes, alphabet: Alphabet) -> str:
    """Guess the encoding, by which one gives the most letters of the list's alphabet.

    A short list has too little text for the usual statistics.
    """
    names = list(ENCODINGS)
    expected = re.compile(f"[\t-\r -~{re.escape(PUNCTUATION + ''.join(alphabet.table))}]+")

    def oddness(match: charset_normalizer.CharsetMatch) -> tuple[int, int]:
        text, rank = str(match), min(map(names.index, match.could_be_from_charset))
        if names[rank] == "utf_8":  # nothing is UTF-8 by chance, except UTF-16 with its zeros
            return text.rstrip("\0").count("\0"), rank
        start = first.start() if (first := re.search("[^\t-~]", text)) else 0
        text = text[max(start - 100, 0) : start + 50_000]  # from where the encodings differ
        width = 2 if "16" in names[rank] else 1  # or any bytes would be half as odd in UTF-16
        return width * len(expected.sub("", text)) + 3 * len(_GARBLED.findall(text)), rank

    # With any threshold, a short list that is rich in accents may be dropped as a mess.
    matches = charset_normalizer.from_bytes(data, cp_isolation=names, threshold=math.inf)
    best = names[min(map(oddness, matches), default=(0, 0))[1]]
    if not best.startswith("utf"):
        _refuse_a_mixture(data)
    return best


def _refuse_a_mixture(data: bytes) -> None:
    """Raise FileError for a file that is only mostly UTF-8, since any encoding would garble it."""
    text = data.decode(errors="replace")
    if len(text) - len(text.encode("ascii", "ignore")) >= 2 * text.count("\ufffd"):
        message = _("The file is in UTF-8, but line %(line)d is not. Retype that line.")
        raise FileError(message % {"line": text.partition("\ufffd")[0].count("\n") + 1})


def decode(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x00\x1a")
    except LookupError:
        raise FileError(_("There is no encoding called %(name)s.") % {"name": encoding}) from None
    except UnicodeError:
        message = _("The file is not in %(name)s, or is damaged.")
        raise FileError(message % {"name": ENCODINGS.get(encoding, encoding)}) from None
    if len(_CONTROL.findall(text[:4096])) > max(4, len(text[:4096]) // 20):
        raise FileError(_("This is not a text file. Save the words as xlsx or plain text."))
    return text
