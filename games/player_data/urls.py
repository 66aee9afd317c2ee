from django.urls import path
from django.views.generic import TemplateView

from games.player_data import transfer_views, views

urlpatterns = [
    path("transfer/", transfer_views.start, name="transfer"),
    path("transfer/<slug:code>/", transfer_views.accept, name="accept_transfer"),
    path("accounts/forget/", transfer_views.forget, name="forget_browser"),
    path("stats/export/", views.export, name="export"),
    path("stats/delete/", views.erase, name="erase"),
    path("embedded/delete/", views.erase_embedded, name="erase_embedded"),
    path(
        "stats/delete/done/",
        TemplateView.as_view(template_name="player_data/erased.html"),
        name="erased",
    ),
]
