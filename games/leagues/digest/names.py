"""Makes a name that someone typed harmless in any chat.

Each service escapes differently, and text that is shared by hand may be pasted anywhere. So nothing
is escaped: what could be markup is swapped for a character that only looks like it.
"""

import re
import unicodedata

from django.utils.translation import get_language_bidi

from games.web.forms import JOINER

_TO_FULL_WIDTH = 0xFEE0
_LOOK_ALIKES = {ord(mark): ord(mark) + _TO_FULL_WIDTH for mark in "@<>&*_~`|[]{}\\#$"}
# A space after a dot or colon breaks up a link or an :emoji:. Any of these dots works in a domain.
_JOINS_AN_ADDRESS = re.compile(
    "([.:\N{IDEOGRAPHIC FULL STOP}\N{FULLWIDTH FULL STOP}\N{HALFWIDTH IDEOGRAPHIC FULL STOP}"
    "\N{ONE DOT LEADER}\N{SMALL FULL STOP}])(?=[^ .])"
)


def harmless(name: str) -> str:
    """Return the name as one line that pings nobody, links nowhere and reorders no text near it."""
    visible = "".join(each for each in name if each.isprintable() or each in f"{JOINER}\n\t")
    line = _JOINS_AN_ADDRESS.sub(r"\1 ", " ".join(visible.split())).translate(_LOOK_ALIKES)
    if get_language_bidi() or any(unicodedata.bidirectional(each) in ("R", "AL") for each in line):
        return f"\N{FIRST STRONG ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"
    return line
