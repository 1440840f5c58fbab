"""Choosing and answering readers' letters."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from games.core.errors import Refused
from games.core.responses import read_number
from games.letter_column import actions
from games.letter_column.forms import PrintLetterForm
from games.models import ReaderLetter
from games.zine import queries
from nomicweb.players.views import account_of

PAGE = 25
SHOWN = ("id", "signature", "text", "answer", "created_at", "user__username")


def postbag(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        ticked = list(filter(None, map(read_number, request.POST.getlist("discard")[:PAGE])))
        count = actions.discard(account_of(request), ticked)
        messages.success(request, f"Discarded {count} letter{pluralize(count)}.")
        return redirect("editor:letters")
    issue, rows = queries.issues()[-1], ReaderLetter.objects.values(*SHOWN)
    page = Paginator(rows.filter(issue=None), PAGE).get_page(request.GET.get("page"))
    context = {"issue": issue, "chosen": list(rows.filter(issue__day=issue.day)), "page": page}
    return render(request, "admin/zine/letters.html", context)


def letter(request: HttpRequest, letter_id: int = 0) -> HttpResponse:
    issue = queries.issues()[-1]
    old = ReaderLetter.objects.filter(pk=letter_id, issue__published_at=None).first() or ReaderLetter()
    if letter_id and not old.pk and request.method != "POST":
        messages.warning(request, "That letter has been printed or discarded.")
        return redirect("editor:letters")
    initial = {name: getattr(old, name) for name in ("signature", "text", "answer")}
    initial |= {"day": issue.day.isoformat(), "seen": old.updated_at}
    form = PrintLetterForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        typed = dict(form.cleaned_data)
        who, seen = (account_of(request), typed.pop("day")), typed.pop("seen")
        try:
            saved = actions.print_letter(*who, ReaderLetter(pk=old.pk, **typed), seen)
            if "hold" in request.POST:
                actions.hold_back(*who, saved.pk)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            where = "kept for another issue" if "hold" in request.POST else f"in issue {issue.number}"
            messages.success(request, f"The letter from {saved.signature} is {where}.")
            return redirect("editor:letters")
    context = {"form": form, "issue": issue, "is_new": not old.pk, "is_chosen": old.issue_id is not None}
    return render(request, "admin/zine/letter.html", context)
