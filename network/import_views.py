"""The owner's pages for importing a network: the upload, and the draft with its progress and preview."""

from base64 import b64encode
from contextlib import suppress
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from network import drafts, drawing
from network.actions import Imported, games_withheld, import_network, size_in_words
from network.forms import DraftForm, ImportForm, PieceForm
from network.graph import Graph, NetworkError
from network.graph.archive import Files, read_zip
from network.graph.bundle import DEFAULT
from network.graph.encoding import DEFAULT_ENCODING
from network.graph.files import is_full_set, table_of
from network.models import Draft, Network

NetworkAdmin = admin.ModelAdmin[Network]


def upload(page: NetworkAdmin, request: HttpRequest) -> HttpResponse:
    """A full set of files with its own diagram needs no preview, and is imported at once."""
    if not page.has_add_permission(request):
        raise PermissionDenied
    form, refusal = (
        ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm(),
        None,
    )
    if form.is_valid():
        file, choices = form.cleaned_data["archive"], form.choices()
        if not (files := _files_with_a_diagram(file)):
            file.seek(0)
            new = drafts.begin(file.name, choices, file.read(), is_whole="more" not in request.POST)
            return redirect("admin:network_network_draft", new.pk)
        try:
            return _finish(
                page, request, import_network(files, choices.encoding or DEFAULT_ENCODING), file.name
            )
        except NetworkError as error:
            refusal = error
    example = Network.objects.values("pk", "name").filter(slug=DEFAULT).latest("version")
    return _render(page, request, "admin_import.html", form=form, refusal=refusal, example=example)


def _files_with_a_diagram(file: Any) -> Files:
    with suppress(NetworkError):  # The draft will say what is wrong.
        files = read_zip(file.name, file)
        if is_full_set(files) and any(table_of(name) == "positions" for name, _ in files):
            return files
    return []


def draft(page: NetworkAdmin, request: HttpRequest, pk: int) -> HttpResponse:
    if not page.has_add_permission(request):
        raise PermissionDenied
    row, posted = Draft.objects.filter(pk=pk).first(), request.POST
    if row is None:
        page.message_user(request, "That draft has been saved or discarded.", messages.WARNING)
        return redirect("admin:network_network_changelist")
    if "number" in posted:
        return _add_piece(request, row)
    if "discard" in posted:
        row.delete()
        return redirect("admin:network_network_changelist")
    if posted.get("save") == str(row.revision) and row.status == Draft.Status.READY:
        return _finish(page, request, drafts.save(row), row.file_name)
    form = DraftForm(row, posted if "again" in posted else None)
    if form.is_valid():
        drafts.choose_again(row, form.choices())
        return redirect(request.path)
    shown = {
        name: getattr(row, name) for name in ("file_name", "status", "revision", "doing", "done", "faults")
    }
    return _render(page, request, "admin_draft.html", form=form, draft=shown, **_preview(row))


def _add_piece(request: HttpRequest, row: Draft) -> HttpResponse:
    form = PieceForm(request.POST, request.FILES)
    if not form.is_valid() or form.cleaned_data["archive"].size > drafts.PIECE_BYTES:
        return HttpResponseBadRequest("That is not a piece of the file.", content_type="text/plain")
    typed = form.cleaned_data
    drafts.add_piece(row, typed["number"], typed["archive"].read(), is_last="more" not in request.POST)
    return HttpResponse(status=204)


def _preview(row: Draft) -> dict[str, Any]:
    if row.status != Draft.Status.READY:
        return {}
    built = drafts.built_of(row)
    graph = Graph(built.data)
    return {
        "summary": f"{graph.name}: {size_in_words(graph)}. The goal is {graph.goal}.",
        "notes": [note.message for note in (*built.notes, *games_withheld(graph))],
        "picture": b64encode(drawing.draw(graph, built.layout).svg).decode(),
    }


def _finish(page: NetworkAdmin, request: HttpRequest, imported: Imported, file_name: str) -> HttpResponse:
    if imported.is_new:
        page.log_addition(request, imported.network, f"Imported from {file_name}.")
    page.message_user(request, str(imported), messages.SUCCESS if imported.is_new else messages.WARNING)
    for note in imported.notes:
        page.message_user(request, str(note), messages.WARNING)
    return redirect("admin:network_network_changelist")


def _render(page: NetworkAdmin, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    context |= {**page.admin_site.each_context(request), "title": "Import a network", "opts": page.opts}
    return TemplateResponse(request, f"network/{template}", context)
