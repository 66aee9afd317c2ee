"""Reporting a set's name, or a clue in it."""

from django.http import HttpResponse

from accounts.receipts import takes_receipt
from games.moderation.kinds import Reportable
from games.moderation.views import report_page
from games.sets import finding, progress, session
from games.web.requests import Request
from games.web.responses import personal, shows_and_takes_forms


@takes_receipt
@personal
@shows_and_takes_forms
def report(request: Request, code: str) -> HttpResponse:
    """Let a visitor report the set's name or, if they are a pupil, a clue that they have seen."""
    found = finding.invited_or_404(code)
    items = [Reportable("set", found)]
    if pupil := session.current_pupil(request, found):
        done = progress.of(pupil)
        reached = [go.word_id for go in done.first if go.is_begun or go == done.next]
        words = found.words.filter(pk__in=reached).select_related("puzzle")
        items += [Reportable("set_clue", word) for word in words]
    return report_page(request, items, back=found.get_invite_url())
