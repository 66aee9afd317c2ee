"""The games page: what there is to play today, and which edition the player opens with."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.players import current_player, update_player
from accounts.zones import is_zone
from games.helper import suggestions
from games.models import Edition, Game, Stats
from games.play import hub, pictures
from games.play.home import can_be_home, home_slug
from games.rules import calendar
from games.web.requests import Request, named_zone, visitor_zone
from games.web.responses import personal, see_other


@dataclass(frozen=True)
class Card:
    """One edition on the games page. It holds no Game, which would give templates the answer."""

    edition: Edition
    url: str
    picture: pictures.Picture
    blurb: str
    outcome: str
    turns: int
    streak: int


@personal
@require_safe
def editions(request: Request) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    today = calendar.today(now, visitor_zone(request))
    dailies = hub.dailies(player, today)
    own = [daily for daily in dailies if not daily.is_foreign] or dailies
    finished = [daily.game for daily in dailies if daily.game and daily.is_finished]
    streaks = {s.edition_id: s.figures.streak(now) for s in Stats.objects.filter(player=player.pk)}
    home = home_slug(player.home_edition)

    def card(edition: Edition, game: Game | None) -> Card:
        is_at_root = edition.slug == home == home_slug()
        return Card(
            edition=edition,
            url=reverse("home") if is_at_root else edition.get_absolute_url(),
            picture=pictures.of(edition),
            blurb=f"play/blurbs/{edition.mode}.html",
            outcome=game.outcome if game else "waiting",
            turns=game.turn_count if game else 0,
            streak=streaks.get(edition.pk, 0),
        )

    context = {
        "now": now,
        "today": today,
        "cards": [card(daily.edition, daily.game) for daily in own],
        "folded": [daily.edition for daily in dailies if daily not in own],
        "done": len(finished),
        "share_text": finished and hub.share_text(finished, today),
        "editions": [daily.edition for daily in dailies],
        "has_helper": any(suggestions.is_offered(daily.edition) for daily in dailies),
        "home": home,
    }
    return render(request, "play/hub.html", context)


@personal
@require_POST
def choose_home(request: Request) -> HttpResponse:
    slug = request.POST.get("home", "")
    if can_be_home(slug):
        update_player(request, home_edition=slug)
        name = Edition.objects.get(slug=slug).label
        messages.success(request, _("%(name)s will now open first.") % {"name": name})
    else:
        messages.error(request, _("That puzzle cannot be played right now. Choose another."))
    zone = named_zone(request)  # or the page would load twice, and lose the message
    return see_other(reverse("hub", query={"tz": zone} if is_zone(zone) else None))
