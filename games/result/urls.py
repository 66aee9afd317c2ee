from django.urls import path

from games.result import views

urlpatterns = [
    path("play/<slug:slug>/<date:day>/result/", views.daily, name="result"),
    path("play/<slug:slug>/practice/<slug:code>/result/", views.practice, name="practice_result"),
]
