"""“Continue on another device”: making a one-time link, following it, and leaving again."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts import devices, limits
from accounts.players import current_player, forget_guest, switch_to
from accounts.receipts import takes_receipt
from games import features
from games.models import Transfer
from games.player_data import merge, transfers
from games.web.invitations import invitation
from games.web.players import stored_player
from games.web.requests import Request, next_url
from games.web.responses import personal, see_other, shows_and_takes_forms


@takes_receipt
@personal
@shows_and_takes_forms
def start(request: Request) -> HttpResponse:
    """Show the page on which one browser makes a link, and the other may type its short code."""
    if current_player(request).user_id:
        return render(request, "player_data/transfer_signed_in.html")
    if "create" in request.POST:
        transfers.offer(stored_player(request))
        return see_other(reverse("transfer"))
    if "code" not in request.POST:
        return _start_page(request)
    limits.WRONG_CODES.check(limits.client_address(request))
    if transfer := transfers.find_by_short_code(request.POST["code"]):
        query = urlencode({"next": next_url(request, "/")})
        return see_other(f"{transfer.get_absolute_url()}?{query}")
    limits.WRONG_CODES.spend(limits.client_address(request))
    return _start_page(request, HTTPStatus.UNPROCESSABLE_ENTITY, is_wrong=True)


@takes_receipt
@personal
@shows_and_takes_forms
def accept(request: Request, code: str) -> HttpResponse:
    """Ask for confirmation, then use the link. A GET does not, as chat apps fetch every link."""
    player = current_player(request)
    if player.user_id:
        return render(request, "player_data/transfer_signed_in.html")
    limits.WRONG_CODES.check(limits.client_address(request))
    try:
        transfer = Transfer.objects.live().select_related("player").get(code=code)
        is_own = transfer.player == player
        if is_own or "confirm" not in request.POST:
            context = {"is_own": is_own, "waiting": merge.belongings(transfer.player)}
            return render(request, "player_data/transfer_confirm.html", context)
        is_mine = player.pk and "not_mine" not in request.POST
        dropped = transfers.accept(transfer, bringing=player if is_mine else None)
    except Transfer.DoesNotExist:
        limits.WRONG_CODES.spend(limits.client_address(request))
        return render(request, "player_data/transfer_expired.html", status=HTTPStatus.NOT_FOUND)
    if not is_mine:
        _tell_features_to_forget(request)
    switch_to(request, transfer.player)
    if dropped:
        messages.warning(request, dropped)
    else:
        messages.success(request, _("Your games are now on this device."))
    return see_other(next_url(request, "/"))


@takes_receipt
@personal
@shows_and_takes_forms
def forget(request: Request) -> HttpResponse:
    """Ask, then stop this browser playing as its guest. Nothing of the guest's is deleted."""
    if current_player(request).user_id:
        return see_other(reverse("account_logout"))
    if request.method != "POST":
        return render(request, "player_data/forget.html")
    _tell_features_to_forget(request)
    forget_guest(request)
    messages.success(request, _("This browser is no longer linked to your games."))
    return see_other(reverse("account"))


def _tell_features_to_forget(request: Request) -> None:
    for feature in features.installed():
        feature.forget_browser(devices.browser_id(request))


def _start_page(request: Request, status: int = 200, *, is_wrong: bool = False) -> HttpResponse:
    context: dict[str, object] = {"is_wrong": is_wrong, "typed": request.POST.get("code", "")[:40]}
    if transfer := Transfer.objects.live().filter(player=current_player(request).pk).first():
        grouped = f"{transfer.short_code[:4]}-{transfer.short_code[4:]}"
        context |= invitation(request, transfer.get_absolute_url(), grouped, typed_at="transfer")
    return render(request, "player_data/transfer.html", context, status=status)
