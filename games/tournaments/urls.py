from django.urls import path

from games.tournaments import views

urlpatterns = [
    path("tournaments/", views.overview, name="tournaments"),
    path("tournaments/new/", views.new, name="new_tournament"),
    path("tournaments/<int:tournament_id>/", views.detail, name="tournament"),
]
