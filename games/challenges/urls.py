from django.urls import path

from games.challenges import views
from games.models import Site
from games.web.switches import part_of

urlpatterns = part_of(
    Site.Feature.CHALLENGES,
    routes=[
        path("challenges/new/", views.new, name="new_challenge"),
        path("c/<slug:code>/", views.play, name="challenge"),
        path("c/<slug:code>/sign/", views.sign, name="sign_challenge"),
        path("c/<slug:code>/delete/", views.delete, name="delete_challenge"),
        path("c/<slug:code>/result/", views.result, name="challenge_result"),
        path("c/<slug:code>/report/", views.report, name="report_challenge"),
    ],
)
