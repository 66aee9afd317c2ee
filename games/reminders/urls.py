from django.urls import path

from games.reminders import views

urlpatterns = [
    path("reminder/", views.reminder, name="reminder"),
    path("reminder/renew/", views.renewal, name="reminder_renewal"),
]
