from datetime import date

from django.urls import path, register_converter
from django.views.generic import TemplateView

from games.models.puzzles import CLASSIC
from games.views import checkword, daily, personal_data, preferences, stats


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


register_converter(DateConverter, "date")

urlpatterns = [
    path("", daily.today, {"slug": CLASSIC}, name="home"),
    path("play/<slug:slug>/<date:day>/", daily.dated, name="daily"),
    path("play/<slug:slug>/", daily.today, name="today"),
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
