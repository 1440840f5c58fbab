from django.urls import path

from games.chat import views

urlpatterns = [
    path("games/<int:game_id>/chat/", views.page, name="chat"),
    path("clubs/<int:club_id>/chat/", views.club_page, name="club_chat"),
]
