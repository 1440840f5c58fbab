from django.urls import path

from games.points_of_order import views

urlpatterns = [
    path("clubs/<int:club_id>/points/", views.index, name="points"),
    path("clubs/<int:club_id>/points/<int:number>/", views.detail, name="point"),
]
