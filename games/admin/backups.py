"""The owner's page for downloading a backup."""

import tempfile
from pathlib import Path

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone

from games.admin.owner import require_owner
from nomicweb.ops import limits, nightly
from nomicweb.ops.backups import back_up
from nomicweb.players.forms import PasswordCheckForm
from nomicweb.players.views import account_of

CHECKED_AT = "backup_password_checked_at"
CHECK_SECONDS = 60


def backup(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    form = PasswordCheckForm(request, account_of(request))
    if form.is_valid():
        # The file comes by GET, since a turn waits at its deadline for every POST that is under way.
        request.session[CHECKED_AT] = timezone.now().timestamp()
        return redirect("admin:games_game_backup_file")
    kept = [(path.name, path.stat().st_size) for path in reversed(nightly.kept())]
    return render(request, "admin/desk/backup.html", {"form": form, "kept": kept})


def backup_file(request: HttpRequest) -> HttpResponseBase:
    require_owner(request)
    now = timezone.now()
    if not 0 <= now.timestamp() - request.session.get(CHECKED_AT, 0) < CHECK_SECONDS:
        return redirect("admin:games_game_backup")
    try:
        limits.DOWNLOADS.spend(request)
        # An open file outlives its folder, but for on Windows, which clears the folder later.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder) / f"nomicweb-{now:%Y-%m-%d-%H%M}.jsonl.gz"
            back_up(path)
            return FileResponse(path.open("rb"), as_attachment=True)
    except (limits.TooOften, OSError) as error:
        messages.error(request, f"No backup was made. {error}")
        return redirect("admin:games_game_backup")
