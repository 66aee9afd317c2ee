from django.urls import path

from games.join import codes, views
from games.web.switches import part_of

urlpatterns = part_of(*codes.joinable(), routes=[path("join/", views.join, name="join")])
