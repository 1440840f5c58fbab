from django.urls import path

from games.seats import views

urlpatterns = [
    path("games/<int:game_id>/seat/", views.change, name="seat"),
    path("games/<int:game_id>/resign/", views.resign, name="resign"),
]
