from django.urls import path

from games.reports import views

urlpatterns = [
    path("games/<int:game_id>/turns/<int:number>/", views.report_page, name="report"),
    path("games/<int:game_id>/turns/<int:number>.txt", views.report_text, name="report_text"),
    path(
        "games/<int:game_id>/turns/<int:number>/revisions/<int:revision>/", views.report_page, name="report"
    ),
    path(
        "games/<int:game_id>/turns/<int:number>/revisions/<int:revision>.txt",
        views.report_text,
        name="report_text",
    ),
    path("games/<int:game_id>/", views.detail, name="detail"),
    path("games/<int:game_id>/state/", views.state, name="state"),
    path("games/<int:game_id>/state.txt", views.state_text, name="state_text"),
    path("games/<int:game_id>/log/", views.log, name="log"),
]
