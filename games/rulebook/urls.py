from django.urls import path

from games.rulebook import views

urlpatterns = [
    path("rules/", views.index, name="rules_index"),
    path("rules/<slug:slug>/", views.page, name="rules"),
    path("games/<int:game_id>/rules/", views.own_rules, name="own_rules"),
]
