from django.urls import path

from games.audit import views

urlpatterns = [
    path("games/<int:game_id>/check/", views.check, name="check"),
    path("games/<int:game_id>/record.json", views.record, name="record"),
]
