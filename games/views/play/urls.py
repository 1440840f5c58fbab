from django.urls import path

from games.views.play import home, orders, practice, seat

urlpatterns = [
    path("me/", home.page, name="home"),
    path("games/<int:game_id>/orders/", orders.page, name="orders"),
    path("games/<int:game_id>/orders/part/", orders.part, name="order_part"),
    path("games/<int:game_id>/seat/", seat.change, name="seat"),
    path("games/<int:game_id>/resign/", seat.resign, name="resign"),
    path("practice/", practice.page, name="practice"),
    path("practice/<int:game_id>/progress/", practice.progress, name="practice_progress"),
    path("practice/<int:game_id>/discard/", practice.discard, name="discard_practice"),
    path("games/<int:game_id>/turns/<int:number>/sandbox/", practice.sandbox, name="sandbox"),
    path(
        "games/<int:game_id>/turns/<int:number>/revisions/<int:revision>/sandbox/",
        practice.sandbox,
        name="sandbox",
    ),
]
