from django.urls import path

from games.play.views import daily, hub, practice, preferences, preview, rules

urlpatterns = [
    path("", daily.home, name="home"),
    path("play/<slug:slug>/<date:day>/", daily.dated, name="daily"),
    path("play/<slug:slug>/", daily.today, name="today"),
    path("play/<slug:slug>/archive/", daily.archive, name="archive"),
    path("play/<slug:slug>/practice/", practice.start, name="practice"),
    path("play/<slug:slug>/practice/<slug:code>/", practice.play, name="practice"),
    path("play/", hub.editions, name="hub"),
    path("settings/home/", hub.choose_home, name="choose_home"),
    path("help/", rules.how_to_play, name="help"),
    path("settings/", preferences.settings, name="settings"),
    path(
        "admin/games/edition/<int:pk>/schedule/<date:day>/play/", preview.play, name="preview_day"
    ),
]
