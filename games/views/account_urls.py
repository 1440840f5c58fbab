from django.urls import path, re_path

from games.views import absences, account, calendar, profile

urlpatterns = [
    path("account/orders/", account.order_history, name="order_history"),
    path("account/absences/", absences.book, name="absences"),
    path("account/absences/<int:absence_id>/cancel/", absences.cancel, name="cancel_absence"),
    path("account/data/", account.my_data, name="my_data"),
    path("account/close/", account.close_account, name="close_account"),
    path("calendar/<slug:key>.ics", calendar.feed, name="calendar"),
    re_path(r"^players/(?P<username>[\w.@+-]+)/$", profile.profile, name="profile"),
]
