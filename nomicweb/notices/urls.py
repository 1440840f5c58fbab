from django.urls import path

from nomicweb.notices import device_views, views

app_name = "notices"
urlpatterns = [
    path("", views.inbox, name="inbox"),
    path("device/", device_views.device, name="device"),
    path("stop/<str:key>/", views.unsubscribe, name="unsubscribe"),
]
