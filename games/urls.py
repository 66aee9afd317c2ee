from django.urls import include, path

from games import features

urlpatterns = [
    path("", include("games.play.urls")),  # first, since most requests are guesses
    path("", include("games.api.urls")),
    path("", include("games.result.urls")),
    *(path("", include(f"games.{feature.name}.urls")) for feature in features.installed()),
    path("", include("games.review.urls")),
    path("", include("games.helper.urls")),
    path("", include("games.words.urls")),
    path("", include("games.friends.urls")),
    path("", include("games.join.urls")),
    path("", include("games.site.urls")),
    path("", include("games.player_data.urls")),  # before /stats/EDITION/, which matches its routes
    path("", include("games.stats.urls")),
]
