from django.urls import path

from games.practice import views

urlpatterns = [
    path("practice/", views.page, name="practice"),
    path("practice/<int:game_id>/discard/", views.discard, name="discard_practice"),
    path("games/<int:game_id>/turns/<int:number>/sandbox/", views.sandbox, name="sandbox"),
    path(
        "games/<int:game_id>/turns/<int:number>/revisions/<int:revision>/sandbox/",
        views.sandbox,
        name="sandbox",
    ),
]
