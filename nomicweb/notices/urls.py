from django.urls import path

from nomicweb.notices import views

app_name = "notices"
urlpatterns = [
    path("", views.inbox, name="inbox"),
    path("stop/<str:key>/", views.unsubscribe, name="unsubscribe"),
]
