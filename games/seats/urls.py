from django.urls import path

from games.seats import views

urlpatterns = [
    path("games/<int:game_id>/seat/", views.change, name="seat"),
    path("games/<int:game_id>/resign/", views.resign, name="resign"),
    path("games/<int:game_id>/claim/<str:key>/", views.claim, name="claim"),
]
