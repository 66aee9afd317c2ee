from django.urls import path

from games.api import views

urlpatterns = [
    path("checkword", views.checkword, name="checkword"),
    path("api/games/<slug:slug>/", views.game, name="api_game"),
    path("api/editions/", views.editions, name="api_editions"),
    path("api/openapi.json", views.description, name="api_description"),
]
