from django.urls import URLPattern, URLResolver, include, path

app_name = "games"

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("games.views.public.urls")),
    path("", include("games.views.account.urls")),
    path("", include("games.views.play.urls")),
]
