from django.urls import path

from games.stats import badges_page, import_views, views

urlpatterns = [
    path("stats/", views.usual_page, name="stats"),
    path("stats/import/", import_views.import_totals, name="import"),
    path("stats/badges/", badges_page.page_or_edition, name="badges"),
    path("badges/", badges_page.page, name="badges_elsewhere"),
    path("stats/<slug:slug>/", views.page, name="stats"),
]
