"""What all of a club's pages share."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from games.clubs import queries
from games.core import permissions
from games.core.errors import Forbidden, Refused
from games.core.responses import private, status_of
from games.core.shortcuts import readable_club, remember_invitation
from games.models import Club, Member, SiteSettings
from nomicweb.ops.limits import Limit, TooOften
from nomicweb.players.guests import has_account
from nomicweb.players.models import User
from nomicweb.players.views import account_of


class ClubPage:
    """A request about a club that its sender may read."""

    def __init__(self, request: HttpRequest, club: Club) -> None:
        self.request, self.club = request, club
        self.refusal: Exception | None = None

    @cached_property
    def member(self) -> Member | None:
        return queries.membership(self.club, self.request.user.pk)

    @property
    def user(self) -> User:
        return account_of(self.request)

    def require_member(self) -> Member:
        if self.member is None:
            raise Forbidden("Only the club’s members can do that.")
        return self.member

    def on_post(self, limit: Limit, handle: Callable[[], HttpResponse | None]) -> HttpResponse | None:
        """The answer to a POST. If there is none the view draws its page, which shows any refusal."""
        if self.request.method != "POST":
            return None
        if not has_account(self.request):
            return redirect_to_login(self.request.get_full_path())
        try:
            limit.spend(self.request)
            return handle()
        except (Refused, TooOften) as refusal:
            self.refusal = refusal
            return None

    def render(self, template: str, context: dict[str, Any]) -> HttpResponse:
        shared = {
            "club": queries.summary(self.club),
            "is_member": self.member is not None,
            "is_speaker": permissions.is_speaker(self.request.user, self.club),
            "clubs_allowed": SiteSettings.load().clubs_allowed,
            "refusal": self.refusal,
            "typed": self.request.POST,
        }
        status = status_of(self.refusal) if self.refusal else 200
        response = render(self.request, template, shared | context, status=status)
        remember_invitation(self.request, self.club, response)
        return response


def club_view(*, posts: bool = False) -> Callable[[Callable[..., HttpResponse]], Callable[..., HttpResponse]]:
    """Gives a view a `ClubPage` in place of the request and the club's id."""

    def decorate(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @require_http_methods(["GET", "HEAD", "POST"] if posts else ["GET", "HEAD"])
        @private
        @wraps(view)
        def found(request: HttpRequest, club_id: int, **arguments: Any) -> HttpResponse:
            return view(ClubPage(request, readable_club(request, club_id)), **arguments)

        return found

    return decorate
