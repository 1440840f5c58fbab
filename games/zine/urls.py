from django.urls import path

from games.zine import feeds, views

urlpatterns = [
    path("games/<int:game_id>/feed.atom", feeds.of_game, name="game_feed"),
    path("feed.atom", feeds.of_site, name="feed"),
    path("about/", views.about, name="about"),
    path("zine/", views.issue, name="zine"),
    path("zine/feed.atom", feeds.of_issues, name="issue_feed"),
    path("zine/issues/", views.back_issues, name="back_issues"),
    path("zine/<slug:day>/", views.issue, name="zine"),
    path("zine/<slug:day>.txt", views.issue, {"as_text": True}, name="zine_text"),
]
