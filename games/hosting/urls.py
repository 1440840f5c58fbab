from django.urls import path

from games.hosting import views

urlpatterns = [
    path("games/new/", views.start, name="start"),
]
