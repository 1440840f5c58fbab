"""The site owner's pages for networks. A version is imported, exported or deleted, but never edited."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import content_disposition_header

from network import import_views
from network.actions import export_network
from network.graph.archive import write_zip
from network.models import Network


@admin.register(Network)
class NetworkAdmin(admin.ModelAdmin[Network]):
    list_display = ["name", "version", "size", "czech", "added", "links"]
    fields = ["name", "version", "goal", "meridian", "size", "czech", "bundled", "added", "links"]
    actions = None
    view_on_site = False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(getattr(request.user, "is_superuser", False))

    def has_view_permission(self, request: HttpRequest, obj: Network | None = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Network | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Network | None = None) -> bool:
        return self.has_module_permission(request) and not (obj and obj.bundled)

    def get_deleted_objects(self, objs: Any | QuerySet[Network], request: HttpRequest) -> Any:
        """Name the version, and any games that protect it, but not its hundreds of rows."""
        _, counts, permissions, protected = super().get_deleted_objects(objs, request)
        return [str(network) for network in objs], counts, permissions, protected

    @admin.display(description="Stations")
    def size(self, network: Network) -> int:
        return len(network.graph.stations)

    @admin.display(description="Czech Variant", boolean=True)
    def czech(self, network: Network) -> bool:
        return bool(network.graph.starts)

    @admin.display(description="Open")
    def links(self, network: Network) -> str:
        export = reverse("admin:network_network_export", args=[network.pk])
        return format_html(
            '<a href="{}">Map</a> · <a href="{}">Export</a>', network.get_absolute_url(), export
        )

    def get_urls(self) -> list[URLPattern]:
        export = self.admin_site.admin_view(self.export_view)
        draft = self.admin_site.admin_view(partial(import_views.draft, self))
        return [
            path("<int:pk>/export/", export, name="network_network_export"),
            path("drafts/<int:pk>/", draft, name="network_network_draft"),
            *super().get_urls(),
        ]

    def export_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        network = get_object_or_404(Network, pk=pk)
        disposition = content_disposition_header(True, f"{network.slug}-v{network.version}.zip")
        headers = {"Content-Type": "application/zip", "Content-Disposition": disposition}
        return HttpResponse(write_zip(export_network(network)), headers=headers)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return import_views.upload(self, request)
