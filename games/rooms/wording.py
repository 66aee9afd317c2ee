from django.utils.translation import gettext_lazy as _

from games.rooms import refusals

_REASONS = {
    refusals.RoomIsFull: _("This room is full."),
    refusals.TooManyWatchers: _("Too many people are already watching this room."),
    refusals.RoomIsLocked: _("This room is locked. Ask its host to unlock it."),
    refusals.WasRemoved: _("The host has removed you from this room."),
    refusals.NotTheHost: _("Only the host can do that."),
    refusals.NobodyPlays: _("Wait for someone to join first."),
    refusals.NoWords: _("This room’s words are no longer available. Create a new room."),
    refusals.SetIsClosed: _("This room’s word set is closed. Its owner can reopen it."),
    refusals.NotInPlay: _("This round is over"),
    refusals.OnlyWatches: _("You are watching, so you cannot guess"),
}


def explain(refusal: refusals.RoomRefusal) -> str:
    return str(_REASONS[type(refusal)])
