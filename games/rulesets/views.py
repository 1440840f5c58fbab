"""A club's rules, now or on any past date; one rule's history; and the rules that every club begins with."""

from datetime import datetime, time

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.clubs.page import ClubPage, club_view
from games.engine.house import value_in
from games.rulesets import queries
from games.rulesets.changes import CLUB, MOST_CHANGES
from games.rulesets.plan import MOST_RULES
from games.rulesets.procedure import PROCEDURE, SETTINGS


class DateForm(forms.Form):
    on = forms.DateField(required=False, error_messages={"invalid": "Write the date as 2027-01-31."})


@club_view()
def ruleset(page: ClubPage) -> HttpResponse:
    form = DateForm(page.request.GET)
    day = form.cleaned_data["on"] if form.is_valid() else None
    today = timezone.now().astimezone(page.club.zone).date()
    founded = page.club.created_at.astimezone(page.club.zone).date()
    day = day if day and day < today else None
    is_too_early = bool(day and day < founded)
    at = datetime.combine(day, time.max, page.club.zone) if day and not is_too_early else None
    rows = [] if is_too_early else queries.in_force(page.club.pk, at)
    own = queries.enforced(rows, CLUB)
    ruled, house = {rule["key"] for rule in own}, PROCEDURE.house_of(own)
    context = {
        "form": form,
        "day": day,
        "today": today,
        "founded": founded,
        "is_too_early": is_too_early,
        "rules": sorted(queries.summaries(rows), key=lambda rule: (rule.game, rule.number)),
        "unchanged": [each.say(value_in(house, each)) for each in SETTINGS if each.key not in ruled],
        "repealed": []
        if day
        else queries.summaries(page.club.rule_changes.filter(is_repeal=True).reverse()[:50]),
    }
    return page.render("games/rulesets/ruleset.html", context)


@club_view()
def history(page: ClubPage, number: int) -> HttpResponse:
    versions = queries.summaries(page.club.rule_changes.filter(number=number).reverse())
    if not versions:
        raise Http404
    return page.render("games/rulesets/history.html", {"versions": versions, "rule": versions[0]})


@require_safe
def club_rules(request: HttpRequest) -> HttpResponse:
    context = {
        "settings": [
            (each.say(each.default), list(each.choices.values()) or [f"{each.least} to {each.most}"])
            for each in SETTINGS
        ],
        "most_rules": MOST_RULES,
        "most_changes": MOST_CHANGES,
    }
    return render(request, "games/rulesets/club_rules.html", context)
