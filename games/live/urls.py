from django.urls import path

from games.live import views

poll = path("live/<str:key>/", views.poll, name="live")
urlpatterns = [poll]
