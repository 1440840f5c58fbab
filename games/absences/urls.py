from django.urls import path

from games.absences import views

urlpatterns = [
    path("account/absences/", views.book, name="absences"),
    path("account/absences/<int:absence_id>/cancel/", views.cancel, name="cancel_absence"),
]
