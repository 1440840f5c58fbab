from django.urls import path

from games.proposals import drafting, views

urlpatterns = [
    path("clubs/<int:club_id>/proposals/", views.index, name="proposals"),
    path("clubs/<int:club_id>/proposals/new/", drafting.draft, name="propose"),
    path("clubs/<int:club_id>/proposals/<int:number>/", views.detail, name="proposal"),
    path("clubs/<int:club_id>/proposals/<int:number>/change/", drafting.draft, name="change_proposal"),
]
