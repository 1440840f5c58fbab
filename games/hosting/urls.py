from django.urls import path

from games.hosting import views

urlpatterns = [
    path("games/new/", views.start, name="start"),
    path("clubs/<int:club_id>/games/new/", views.start, name="start_club_game"),
]
