"""The page on which a proposal is made or changed. The draft travels in the form, so nothing is stored."""

from typing import Any

import msgspec
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.clubs.page import ClubPage, club_view
from games.core.errors import Refused
from games.core.responses import key_of, number_in
from games.core.uploads import json_in
from games.models import Proposal
from games.proposals import actions
from games.proposals.forms import ChangeForm
from games.proposals.queries import with_names
from games.rulesets.changes import MOST_CHANGES, Change, Repeal, read_changes
from games.rulesets.plan import Plan
from games.rulesets.queries import procedure_of
from nomicweb.ops import limits
from nomicweb.players.guests import has_account


class Drafting:
    """One round trip of the form."""

    def __init__(self, page: ClubPage, old: Proposal | None) -> None:
        self.page, self.old, self.posted = page, old, page.request.POST
        self.changes: list[Change] = []
        self.plan = Plan(page.club, [])
        self.form: ChangeForm | None = None
        self.words = {name: getattr(old, name, "") for name in ("title", "comment", "new_games_only")}
        if page.request.method == "POST":
            self.words = {name: self.posted.get(name, "") for name in self.words}
        elif old:
            self._keep(read_changes(old.changes))
        elif (number := number_in(page.request.GET, "repeal")) is not None:
            self._keep([Repeal(number)])

    def take_post(self) -> HttpResponse | None:
        posted = self.posted
        self._keep([each for place, each in enumerate(self._written()) if str(place) != posted.get("remove")])
        if "propose" in posted and not self.page.refusal:
            limits.PROPOSALS.spend(self.page.request)
            return redirect(self._save())
        if "another" in posted:
            self.ask({})
        elif "shown" in posted and "cancel" not in posted and (change := self.ask(posted.dict()).change):
            self._add(change)
            self.form = None
        return None

    def ask(self, data: dict[str, Any]) -> ChangeForm:
        latest = self.page.club.games.order_by("-pk").values_list("kind", flat=True).first()
        self.form = ChangeForm(self.plan, data, latest or "")
        return self.form

    def _written(self) -> list[Change]:
        return read_changes(json_in(self.posted.get("changes", "[]")))[:MOST_CHANGES]

    def _keep(self, changes: list[Change]) -> None:
        """The club's rules may have moved on since these were chosen."""
        for change in changes:
            try:
                self._add(change)
            except Refused as refusal:
                self.page.refusal = Refused(f"A change has been taken out. {refusal}")

    def _add(self, change: Change) -> None:
        self.plan = actions.check_changes(self.page.club, [*self.changes, change])
        self.changes.append(change)

    def _save(self) -> Proposal:
        words, who = self.words, (self.page.club.pk, self.page.user)
        draft = actions.Draft(self.changes, words["title"], words["comment"], bool(words["new_games_only"]))
        if self.old:
            return actions.revise(*who, self.old.number, draft)
        return actions.propose(*who, draft, key_of(self.posted))


@club_view(posts=True)
def draft(page: ClubPage, number: int | None = None) -> HttpResponse:
    if not has_account(page.request):
        return redirect_to_login(page.request.get_full_path())
    if page.member is None:
        raise PermissionDenied
    old = None if number is None else get_object_or_404(page.member.proposals, number=number)
    if old and old.status != Proposal.Status.PENDING and page.request.method != "POST":
        return redirect(old)
    drafting = Drafting(page, old)
    if answer := page.on_post(limits.PLANNING, drafting.take_post):
        return answer
    if not drafting.changes and not drafting.form:
        drafting.ask({"amends": page.request.GET.get("amend")})
    form = drafting.form
    context = {
        "number": number,
        "words": drafting.words,
        "written": msgspec.json.encode(drafting.changes).decode(),
        "lines": with_names(drafting.plan.lines),
        "changes_games": any(line.game for line in drafting.plan.lines),
        "has_room": len(drafting.changes) < MOST_CHANGES,
        "form": form,
        "amended": {"number": form.old.number, "text": form.old.text} if form and form.old else None,
        "is_quick": procedure_of(page.club.pk).is_quick,
    }
    return page.render("games/proposals/draft.html", context)
