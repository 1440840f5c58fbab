from django.urls import re_path

from games.profiles import views

urlpatterns = [
    re_path(r"^players/(?P<username>[\w.@+-]+)/$", views.profile, name="profile"),
]
