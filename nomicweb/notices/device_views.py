"""Installing the site on a phone, and turning push on and off for one device."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from nomicweb import identity
from nomicweb.notices import push
from nomicweb.notices.models import Device
from nomicweb.ops import limits
from nomicweb.players.views import account_of

DEVICE = "device"
"""Where the session keeps the id of its device."""


class DeviceForm(forms.ModelForm[Device]):
    class Meta:
        model = Device
        fields = ["endpoint", "p256dh", "auth"]

    def validate_unique(self) -> None:
        """A device may subscribe again."""


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size, purpose in [(192, "any"), (512, "any"), (512, "maskable")]
    ]
    name = identity.current().name
    app = {"id": "/", "name": name, "short_name": name, "scope": "/", "start_url": "/me/"}
    look = {"display": "standalone", "background_color": "#f8f4ea", "theme_color": "#f8f4ea", "icons": icons}
    return JsonResponse(app | look, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, since a worker serves only the addresses under its own."""
    return render(request, "notices/service-worker.js", content_type="text/javascript")


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def device(request: HttpRequest) -> HttpResponse:
    """For push.js. A POST of a subscription turns push on, and one of `off` turns it off."""
    user = account_of(request)
    if "off" in request.POST:
        _forget_device(request)
    elif request.method == "POST":
        form = DeviceForm(request.POST)
        try:
            limits.DEVICES.spend(request)
            if not form.is_valid():
                raise ValueError("The browser’s subscription is incomplete, or too long.")
            request.session[DEVICE] = push.subscribe(user, **form.cleaned_data).pk
        except (ValueError, limits.TooOften) as refusal:
            return JsonResponse({"refusal": str(refusal)}, status=400)
    return JsonResponse(
        {"on": user.devices.filter(pk=request.session.get(DEVICE, 0)).exists(), "key": push.public_key()}
    )


@receiver(user_logged_out)
def _forget_device(request: HttpRequest, **_: object) -> None:
    """Whoever next uses the phone must not be sent this player's letters."""
    Device.objects.filter(pk=request.session.get(DEVICE, 0)).delete()
