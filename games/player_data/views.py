"""Downloading or deleting everything that is kept about a player."""

import zlib
from http import HTTPStatus

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.players import SignedOut, current_player
from accounts.receipts import takes_receipt
from games.player_data import records
from games.web.requests import Request
from games.web.responses import personal, see_other, shows_and_takes_forms


@personal
@require_safe
def export(request: Request) -> HttpResponse:
    """Download the player's data as JSON.

    The link says whose data it offered, since the browser's player may have changed since then.
    """
    if request.GET.get("of", "") not in ("", current_player(request).tag):
        raise SignedOut
    return JsonResponse(
        records.export(current_player(request)),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="soldle.json"'},
    )


@takes_receipt
@personal
@shows_and_takes_forms
def erase(request: Request) -> HttpResponse:
    # On a shared computer, being left signed in must not be enough to destroy an account.
    view = reauthentication_required(_erase) if current_player(request).user_id else _erase
    response: HttpResponse = view(request)
    return response


@takes_receipt
@personal
@shows_and_takes_forms
def erase_embedded(request: Request) -> HttpResponse:
    """For the guest of a frame in another site's page, since `erase` is never shown in a frame."""
    if not request.is_embedded:
        raise Http404
    return _erase(request)


def _erase(request: Request) -> HttpResponse:
    player = current_player(request)
    is_last_admin = player.user is not None and player.user.is_last_superuser()
    destroyed = records.destroyed_by_erasing(player)
    # The form sends this back, since another browser may have added to the list meanwhile.
    listed = f"{zlib.crc32(repr(sorted(destroyed)).encode()):x}"
    context = {"is_last_admin": is_last_admin, "destroyed": destroyed, "listed": listed}
    if "confirm" not in request.POST or (is_last_admin and "last_admin" not in request.POST):
        return render(request, "player_data/erase.html", context)
    if not player.pk:
        messages.warning(
            request, _("This browser has no games or account, so nothing was deleted.")
        )
        return see_other(reverse("privacy" if request.is_embedded else "account"))
    if request.POST.get("listed", listed) != listed:
        messages.warning(request, _("This list has changed since you saw it. Nothing was deleted."))
        return render(request, "player_data/erase.html", context, status=HTTPStatus.CONFLICT)
    records.erase(player)
    request.session.flush()  # only now, so that a failure leaves them signed in to try again
    rotate_token(request)
    if request.is_embedded or request.site.members_only:  # the usual page is closed to them
        messages.success(request, _("Your data has been deleted"))
        return see_other(reverse("privacy" if request.is_embedded else "account_login"))
    return see_other(reverse("erased"))
