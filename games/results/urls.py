from django.urls import path, re_path

from games.results import views

urlpatterns = [
    path("clubs/<int:club_id>/table/", views.club_table, name="club_table"),
    path("ratings/", views.overview, name="ratings"),
    path("ratings/<slug:kind>/", views.table, name="rating_table"),
    re_path(r"^ratings/(?P<kind>[-\w]+)/(?P<username>[\w.@+-]+)/$", views.history, name="rating_history"),
]
