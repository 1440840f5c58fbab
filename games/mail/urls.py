from django.urls import path

from games.mail import views

urlpatterns = [
    path("by-mail/<str:key>/", views.agree, name="agree"),
    path("games/<int:game_id>/by-mail/<str:key>/", views.seat_link, name="seat_link"),
]
