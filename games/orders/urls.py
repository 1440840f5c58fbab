from django.urls import path

from games.orders import views

urlpatterns = [
    path("games/<int:game_id>/orders/", views.page, name="orders"),
    path("games/<int:game_id>/orders/part/", views.part, name="order_part"),
]
