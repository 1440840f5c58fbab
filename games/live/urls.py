from django.urls import path

from games.live import views

urlpatterns = [
    path("live/<str:key>/", views.poll, name="live"),
]
