from django.urls import path, re_path

from games.views.account import absences, calendar, profile, records

urlpatterns = [
    path("account/orders/", records.order_history, name="order_history"),
    path("account/absences/", absences.book, name="absences"),
    path("account/absences/<int:absence_id>/cancel/", absences.cancel, name="cancel_absence"),
    path("account/data/", records.my_data, name="my_data"),
    path("account/close/", records.close_account, name="close_account"),
    path("calendar/<slug:key>.ics", calendar.feed, name="calendar"),
    re_path(r"^players/(?P<username>[\w.@+-]+)/$", profile.profile, name="profile"),
]
