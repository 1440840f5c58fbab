"""The yardstick: a Django view that returns a constant, with no middleware and no database."""

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"], MIDDLEWARE=[])
urlpatterns = [path("", lambda request: HttpResponse("Mornington Crescent"))]
application = get_wsgi_application()
