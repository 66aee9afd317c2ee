"""Makes rendered HTML smaller. Templates have this as the filter `compact`."""

import re


def compact(html: str) -> str:
    """Take out a template's line breaks and indents, leaving a space only between attributes.

    For boards, where white space would become part of a row's word, and for a guess's reply, which
    then fits in one packet. Unlike `{% spaceless %}`, it reaches inside tags.
    """
    one_line = re.sub(r"\n\s*", " ", html.strip())
    return one_line.replace("> ", ">").replace(" <", "<").replace(" >", ">")
