"""Accounts in the admin. Only the site's owner sees them."""

from allauth.account.admin import EmailAddress  # Importing it from here registers it first.
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from nomicweb.players.models import User

admin.site.unregister([EmailAddress, Group])


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    list_display = ["username", "email", "is_gm", "is_editor", "is_active", "date_joined", "new_password"]
    list_filter = ["is_gm", "is_active"]
    search_fields = ["username", "email"]
    fieldsets = [
        (
            None,
            {
                "fields": [
                    "username",
                    "email",
                    "is_gm",
                    "is_editor",
                    "is_active",
                    "new_password",
                    "date_joined",
                ]
            },
        )
    ]
    readonly_fields = ["username", "email", "new_password", "date_joined"]
    filter_horizontal = []
    actions = ["make_gm", "make_editor"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(closed_at=None, is_guest=False)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        if obj is None:
            return []
        # The owner must not be able to lock themselves out.
        return [*self.readonly_fields, *(["is_gm", "is_editor", "is_active"] if obj.is_superuser else [])]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Otherwise ?calendar_key__startswith= would spell out a key, and the feed names hidden seats.
        return lookup in {"is_gm__exact", "is_active__exact"}

    def to_field_allowed(self, request: HttpRequest, to_field: str) -> bool:
        return to_field == "id"

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Games refer to their players for good. Clear "Active" to bar someone.
        return False

    @admin.display(description="Password")
    def new_password(self, user: User) -> str:
        link = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a href="{}">Set a new password</a>', link)

    @admin.action(description="Make GM", permissions=["change"])
    def make_gm(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            user.is_gm = True
            user.save(update_fields=["is_gm"])
            self.log_change(request, user, "Made GM.")
            self.message_user(request, f"{user} is now a GM.")

    @admin.action(description="Make editor", permissions=["change"])
    def make_editor(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            user.is_editor = True
            user.save(update_fields=["is_editor"])
            self.log_change(request, user, "Made editor.")
            self.message_user(request, f"{user} is now an editor, and a GM.")
