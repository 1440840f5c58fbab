from django.urls import path

from games.subscribers import views

urlpatterns = [
    path("zine/subscribe/", views.subscribe, name="subscribe"),
    path("zine/subscription/<slug:key>/", views.subscription, name="subscription"),
    path("zine/subscription/<slug:key>/leave/", views.subscription, {"leaving": True}, name="unsubscribe"),
]
