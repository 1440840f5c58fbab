from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from nomicweb.notices.models import Notice

SHOWN = ("id", "kind", "created_at", "attempts", "due_at", "error")


@admin.register(Notice)
class OutboxAdmin(admin.ModelAdmin[Notice]):
    """Mail that is waiting or has failed, for the owner.

    It never shows what a notice says, which may be a secret order, nor whom it is for, which could
    give away a hidden seat.
    """

    fields = SHOWN
    list_display = SHOWN
    list_display_links = None
    actions = ["try_now"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return super().get_queryset(request).filter(Q(due_at__isnull=False) | ~Q(error=""))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Otherwise ?body__contains= would spell out a receipt a letter at a time.
        return False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Notice | None = None) -> bool:
        return request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Notice | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Notice | None = None) -> bool:
        return False

    @admin.action(description="Try these again now", permissions=["view"])
    def try_now(self, request: HttpRequest, notices: QuerySet[Notice]) -> None:
        count = notices.exclude(error="").update(due_at=timezone.now(), attempts=0)
        self.message_user(request, f"Put back at the front of the outbox: {count}.")
