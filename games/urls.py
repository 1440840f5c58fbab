from django.urls import URLPattern, URLResolver, include, path

app_name = "games"

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("games.reports.urls")),
    path("", include("games.orders.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.hosting.urls")),
    path("", include("games.live.urls")),
    path("", include("games.chat.urls")),
    path("", include("games.clubs.urls")),
    path("", include("games.rulesets.urls")),
    path("", include("games.proposals.urls")),
    path("", include("games.points_of_order.urls")),
    path("", include("games.seats.urls")),
    path("", include("games.mail.urls")),
    path("", include("games.practice.urls")),
    path("", include("games.letter_column.urls")),
    path("", include("games.subscribers.urls")),
    path("", include("games.zine.urls")),
    path("", include("games.audit.urls")),
    path("", include("games.rulebook.urls")),
    path("", include("games.accounts.urls")),
    path("", include("games.absences.urls")),
    path("", include("games.profiles.urls")),
    path("", include("games.results.urls")),
    path("", include("games.tournaments.urls")),
]
