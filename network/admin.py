"""The site owner's pages for networks. A version is imported, exported or deleted, but never edited."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import content_disposition_header

from network.actions import export_network, import_network
from network.graph import NetworkError
from network.graph.archive import read_zip, write_zip
from network.graph.bundle import DEFAULT
from network.graph.checks import MOST_BYTES, MOST_ROWS
from network.graph.encoding import DEFAULT_ENCODING
from network.models import Network


class ImportForm(forms.Form):
    archive = forms.FileField(
        label="Zip of CSV files",
        help_text=f"At most {MOST_ROWS['stations']:,} stations, and {MOST_BYTES // 2**20} MB when unpacked.",
        widget=forms.FileInput({"accept": ".zip,application/zip"}),
    )
    encoding = forms.CharField(
        required=False,
        max_length=40,
        help_text=f"For files that are not UTF-8, such as windows-1250. If empty, {DEFAULT_ENCODING}.",
    )


@admin.register(Network)
class NetworkAdmin(admin.ModelAdmin[Network]):
    list_display = ["name", "version", "size", "czech", "added", "links"]
    fields = ["name", "version", "goal", "meridian", "size", "czech", "bundled", "added", "links"]
    actions = None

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
        return [path("<int:pk>/export/", export, name="network_network_export"), *super().get_urls()]

    def export_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        network = get_object_or_404(Network, pk=pk)
        disposition = content_disposition_header(True, f"{network.slug}-v{network.version}.zip")
        headers = {"Content-Type": "application/zip", "Content-Disposition": disposition}
        return HttpResponse(write_zip(export_network(network)), headers=headers)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        refusal = None
        if form.is_valid():
            try:
                return self._import(request, **form.cleaned_data)
            except NetworkError as error:
                refusal = error
        context = {
            **self.admin_site.each_context(request),
            "title": "Import a network",
            "opts": self.opts,
            "form": form,
            "refusal": refusal,
            "example": Network.objects.values("pk", "name").filter(slug=DEFAULT).latest("version"),
        }
        return TemplateResponse(request, "network/admin_import.html", context)

    def _import(self, request: HttpRequest, archive: Any, encoding: str) -> HttpResponse:
        imported = import_network(read_zip(archive.name, archive), encoding or DEFAULT_ENCODING)
        if imported.is_new:
            self.log_addition(request, imported.network, f"Imported from {archive.name}.")
        self.message_user(request, str(imported), messages.SUCCESS if imported.is_new else messages.WARNING)
        for note in imported.notes:
            self.message_user(request, str(note), messages.WARNING)
        return redirect("admin:network_network_changelist")
