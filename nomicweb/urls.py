from django.contrib import admin
from django.urls import include, path

from games.admin.desk import desk
from games.api.v1 import api
from games.lobby.views import front
from nomicweb.notices.device_views import manifest, service_worker
from nomicweb.ops.health import healthz
from nomicweb.players.signin_views import admin_login

# "View on site" would tell any GM which ids belong to unlisted games and clubs.
ADMIN_PAGES = [page for page in admin.site.get_urls() if getattr(page, "name", "") != "view_on_site"]

urlpatterns = [
    path("", front, name="front"),
    path("accounts/", include("nomicweb.players.signin_urls")),
    path("account/", include("nomicweb.players.urls")),
    path("inbox/", include("nomicweb.notices.urls")),
    path("map/", include("network.urls")),
    path("api/v1/", api.urls),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service_worker"),
    path("healthz", healthz, name="healthz"),
    path("admin/login/", admin_login),
    path("admin/zine/", include("games.admin.zine.urls")),
    path("admin/", admin.site.admin_view(desk)),
    path("admin/", (ADMIN_PAGES, "admin", admin.site.name)),
    path("", include("games.urls")),
]
