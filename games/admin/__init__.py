"""The GM's side of the site. No row is edited here: each command calls one of a feature's actions."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path

from games.admin import backups, desk, game, import_game, mail, open_game, owner
from games.core import permissions
from games.core.formats import local_time
from games.engine.registry import GAMES
from games.models import Game
from nomicweb.players.views import account_of

admin.site.site_title = admin.site.site_header = "Nomicweb"
admin.site.enable_nav_sidebar = False


class KindFilter(admin.SimpleListFilter):
    title, parameter_name = "game", "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(slug, rules.info.title) for slug, rules in GAMES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(kind=self.value()) if self.value() else queryset


@admin.register(Game)
class GameAdmin(admin.ModelAdmin[Game]):
    """Django's list of games. Its pages that add, change and delete rows have no route."""

    list_display = ["title", "game", "status", "deadline"]
    list_filter = ["status", KindFilter]
    list_select_related = ["turn"]
    search_fields = ["title"]
    show_facets = admin.ShowFacets.NEVER
    actions = None
    view_on_site = False

    def get_urls(self) -> list[URLPattern]:
        routes: list[tuple[str, Any, str]] = [
            ("", self.changelist_view, "changelist"),
            ("add/", open_game.open_game, "add"),
            ("import/", import_game.import_game, "import"),
            ("extend/", desk.extend_all, "extend"),
            ("make-gm/", desk.make_gm, "make_gm"),
            ("settings/", owner.site_settings, "settings"),
            ("backup/", backups.backup, "backup"),
            ("backup/file/", backups.backup_file, "backup_file"),
            ("complaints/", owner.complaints, "complaints"),
            ("mail/", mail.unplaced_mail, "mail"),
            ("<int:object_id>/change/", game.game_page, "change"),
            ("<int:object_id>/<slug:slug>/", game.command_page, "act"),
        ]
        guard = self.admin_site.admin_view
        return [path(route, guard(view), name=f"games_game_{name}") for route, view, name in routes]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return permissions.games_managed_by(account_of(request)).order_by("-id")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": "All games"})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Otherwise ?orders__text__startswith= would spell out a pending order.
        return lookup in {"status__exact", "kind"}

    def has_module_permission(self, request: HttpRequest) -> bool:
        return permissions.is_gm(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return permissions.is_gm(request.user)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return permissions.is_gm(request.user)

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    @admin.display(ordering="kind")
    def game(self, row: Game) -> str:
        return row.info.title

    @admin.display(ordering="turn__deadline")
    def deadline(self, row: Game) -> str | None:
        return local_time(row.turn.deadline) if row.turn and row.turn.deadline else None
