from django.urls import path

from nomicweb.players import views

app_name = "players"
urlpatterns = [
    path("", views.preferences, name="settings"),
    path("calendar/renew/", views.renew_calendar_key, name="renew_calendar"),
    path("mail/restart/", views.restart_mail, name="restart_mail"),
    path("tokens/", views.make_token, name="make_token"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
]
