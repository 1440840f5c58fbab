from django.urls import path

from games.letter_column import views

urlpatterns = [path("zine/write/", views.write, name="write_to_editor")]
