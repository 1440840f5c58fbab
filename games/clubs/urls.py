from django.urls import path

from games.clubs import views

urlpatterns = [
    path("clubs/", views.index, name="clubs"),
    path("clubs/new/", views.found, name="found_club"),
    path("clubs/<int:club_id>/", views.front, name="club"),
    path("clubs/<int:club_id>/members/", views.members, name="club_members"),
    path("clubs/<int:club_id>/games/", views.games, name="club_games"),
]
