from django.urls import path

from games.views.public import audit, feeds, game, lists, report, rules, zine

urlpatterns = [
    path("games/<int:game_id>/turns/<int:number>/", report.page, name="report"),
    path("games/<int:game_id>/turns/<int:number>.txt", report.text, name="report_text"),
    path("games/<int:game_id>/turns/<int:number>/revisions/<int:revision>/", report.page, name="report"),
    path(
        "games/<int:game_id>/turns/<int:number>/revisions/<int:revision>.txt", report.text, name="report_text"
    ),
    path("games/", lists.overview, name="list"),
    *(path(f"games/{shelf}/", lists.shelf, {"name": shelf}, name=shelf) for shelf in lists.SHELVES),
    path("games/<int:game_id>/", game.detail, name="detail"),
    path("games/<int:game_id>/state/", game.state, name="state"),
    path("games/<int:game_id>/state.txt", game.state_text, name="state_text"),
    path("games/<int:game_id>/log/", game.log, name="log"),
    path("games/<int:game_id>/check/", audit.check, name="check"),
    path("games/<int:game_id>/record.json", audit.record, name="record"),
    path("games/<int:game_id>/feed.atom", feeds.of_game, name="game_feed"),
    path("feed.atom", feeds.of_site, name="feed"),
    path("rules/", rules.index, name="rules_index"),
    path("rules/<slug:slug>/", rules.page, name="rules"),
    path("zine/", zine.issue, name="zine"),
    path("zine/issues/", zine.back_issues, name="back_issues"),
    path("zine/<slug:day>/", zine.issue, name="zine"),
]
