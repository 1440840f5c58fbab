from django.urls import path

from games.lobby import views

urlpatterns = [
    path("games/", views.overview, name="list"),
    *(path(f"games/{shelf}/", views.shelf, {"name": shelf}, name=shelf) for shelf in views.SHELVES),
]
