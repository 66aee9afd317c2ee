"""The player's settings: a page, whose form a game's dialog fetches too."""

import json

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.players import current_player, update_player
from accounts.preferences import PreferencesForm
from games.play import hard_mode
from games.play.views.game import game_at
from games.web.requests import Request, next_url
from games.web.responses import personal, see_other, shows_and_takes_forms


@personal
@shows_and_takes_forms
def settings(request: Request) -> HttpResponse:
    back = next_url(request, "")
    game = game_at(request, request.POST.get("board") or request.GET.get("board", ""))
    context = {"next": back, "hard": game and hard_mode.status(current_player(request), game)}
    if request.method != "POST":
        template = "play/settings_form.html" if request.htmx else "play/settings.html"
        return render(request, template, context | {"edition": game and game.puzzle.edition})
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        note = " ".join(str(error) for errors in form.errors.values() for error in errors)
        template = "play/replies/settings_note.html" if request.htmx else "play/settings.html"
        return render(request, template, context | {"note": note}, status=422)

    changes, old_language = form.changes(), current_player(request).language
    player = update_player(request, **changes)
    note = _("Saved")
    if "hard_mode" in changes:
        switch = hard_mode.turned_on if player.hard_mode else hard_mode.turn_off
        note = switch(player, game)
    is_new_language = player.language != old_language  # the whole page changes, which says enough
    if not request.htmx:
        if "hard_mode" in changes or not is_new_language:
            messages.success(request, note)
        return see_other(back or request.path)
    if is_new_language:
        return HttpResponseClientRefresh()
    saved = {
        "note": note,
        "shown": json.dumps(form.choices()),
        "hard": game and hard_mode.status(player, game),
    }
    return render(request, "play/replies/settings_note.html", saved)
