from django.urls import path

from games.accounts import feeds, views

urlpatterns = [
    path("me/", views.home, name="home"),
    path("account/orders/", views.order_history, name="order_history"),
    path("account/data/", views.my_data, name="my_data"),
    path("account/close/", views.close_account, name="close_account"),
    path("calendar/<slug:key>.ics", feeds.feed, name="calendar"),
]
