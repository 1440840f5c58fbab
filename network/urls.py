from django.urls import path

from network import views

app_name = "network"

# Without a version, an address means the latest.
urlpatterns = [
    path("", views.map_page, name="map"),
    path("<str:slug>/", views.map_page, name="map"),
    path("<str:slug>/<int:version>/", views.map_page, name="map"),
    path("<str:slug>/stations/<str:station>/", views.station_page, name="station"),
    path("<str:slug>/<int:version>/stations/", views.find_station, name="find"),
    path("<str:slug>/<int:version>/stations/<str:station>/", views.station_page, name="station"),
    path("<str:slug>/<int:version>/diagram.<slug:digest>.svg", views.diagram, name="diagram"),
]
