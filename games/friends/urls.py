from django.urls import path

from games.friends import views
from games.models import Site
from games.web.switches import part_of

urlpatterns = part_of(*Site.Feature, routes=[path("leagues/", views.page, name="friends")])
