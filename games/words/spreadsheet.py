"""Keeps text that goes into a CSV file from running as a formula in a spreadsheet."""

OPENERS = tuple("=+-@＝＋－＠'")


def escape(text: str) -> str:
    """The text as a safe cell: behind an apostrophe, if it could begin a formula."""
    return f"'{text}" if _needs_apostrophe(text) else text


def unescape(cell: str) -> str:
    """Undoes `escape`, and leaves alone an apostrophe that it would not have added ('tis)."""
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell[1:]) else cell


def _needs_apostrophe(text: str) -> bool:
    # A spreadsheet may skip white space to find a formula.
    return text.startswith(OPENERS) or text[:1].isspace()
