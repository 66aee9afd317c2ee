from django.contrib import admin
from django.urls import path

from games.moderation.admin import queue_page

urlpatterns = [path("admin/moderation/", admin.site.admin_view(queue_page), name="moderation")]
