from django.urls import path
from django.views.generic import TemplateView

from games.models.puzzles import CLASSIC
from games.views import checkword, daily, hub, personal_data, practice, preferences, stats

urlpatterns = [
    path("", daily.home, name="home"),
    path("play/", hub.editions, name="hub"),
    path("play/<slug:slug>/<date:day>/", daily.dated, name="daily"),
    path("play/<slug:slug>/archive/", stats.archive, name="archive"),
    path("play/<slug:slug>/practice/", practice.start, name="practice"),
    path("play/<slug:slug>/practice/<slug:code>/", practice.play, name="practice"),
    path("play/<slug:slug>/", daily.today, name="today"),
    path("words/<slug:slug>/", hub.words, name="words"),
    path("checkword", checkword.checkword, name="checkword"),
    path("help/", preferences.how_to_play, name="help"),
    path("settings/", preferences.settings, name="settings"),
    path("stats/", stats.page, {"slug": CLASSIC}, name="stats"),
    path("stats/import/", personal_data.import_totals, name="import"),
    path("stats/export/", personal_data.export, name="export"),
    path("stats/delete/", personal_data.erase, name="erase"),
    path("stats/delete/done/", TemplateView.as_view(template_name="games/erased.html")),
    path("stats/<slug:slug>/", stats.page, name="stats"),
]
