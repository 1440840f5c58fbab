"""Editing, previewing and publishing the open issue, and correcting a published one."""

from itertools import zip_longest
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.text import Truncator

from games.core.errors import Refused
from games.core.responses import incomplete, required_number
from games.letter_column import actions as letters
from games.models import Article, Game, ReaderLetter, Subscriber
from games.zine import actions, queries, sections, views
from games.zine.forms import ArticleForm, CorrectionForm
from games.zine.queries import PublicIssue
from nomicweb.players.views import account_of

MOST_LISTED = 200


def open_issue(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            _arrange(request)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(reverse("editor:issue") + ("#contents" if "move" in request.POST else ""))
    *earlier, issue = queries.issues()
    items = _contents(issue)
    context = {
        "issue": issue,
        "last": next((each for each in reversed(earlier) if each.part_count), None),
        "items": items[:MOST_LISTED],
        "more": len(items[MOST_LISTED:]),
        "has_editorial": any(item["kind"] == "editorial" for item in items),
        "unread": ReaderLetter.objects.filter(issue=None).count(),
    }
    return render(request, "admin/zine/issue.html", context)


def _arrange(request: HttpRequest) -> None:
    posted = request.POST
    who = account_of(request), posted.get("day", "")
    if "move" in posted:
        key, _, other = posted["move"].partition(" ")
        actions.put_before(*who, key, other)
    elif "waits" in posted:
        actions.set_waiting(*who, waits=posted["waits"] == "yes")
    else:
        raise incomplete()


def _contents(issue: PublicIssue) -> list[dict[str, Any]]:
    gathered = queries.gather_all(issue)
    games = Game.objects.filter(pk__in=[pk for kind, pk in list(gathered)[:MOST_LISTED] if kind == "game"])
    titles = {("game", pk): title for pk, title in games.values_list("pk", "title")}
    articles = Article.objects.filter(issue__day=issue.day).values_list("kind", "pk", "title")
    titles |= {(kind, pk): title for kind, pk, title in articles}
    keys = list(map(queries.key_of, gathered))
    return [
        {
            "kind": kind,
            "id": pk,
            "title": titles.get((kind, pk), "Letters"),
            "count": sum(piece.kind == ("turn" if kind == "game" else "letter") for piece in pieces),
            "up": before and f"{key} {before}",
            "down": after and f"{after} {key}",
        }
        for ((kind, pk), pieces), key, before, after in zip_longest(
            gathered.items(), keys, [None, *keys][:-1], keys[1:]
        )
    ]


def editorial(request: HttpRequest) -> HttpResponse:
    issue = queries.issues()[-1]
    old = Article.objects.filter(issue__day=issue.day, kind=Article.Kind.EDITORIAL).first()
    return _write(request, issue, old or Article(kind=Article.Kind.EDITORIAL, title="Editorial"))


def article(request: HttpRequest, article_id: int = 0) -> HttpResponse:
    issue = queries.issues()[-1]
    old = Article.objects.filter(pk=article_id, issue__day=issue.day, kind=Article.Kind.ARTICLE).first()
    # A post goes on regardless, so that what was typed is kept.
    if article_id and not old and request.method != "POST":
        messages.warning(request, "That article has been published or deleted.")
        return redirect("editor:issue")
    return _write(request, issue, old or Article(kind=Article.Kind.ARTICLE))


def _write(request: HttpRequest, issue: PublicIssue, old: Article) -> HttpResponse:
    initial = {name: getattr(old, name) for name in ("title", "byline", "text")}
    initial |= {"day": issue.day.isoformat(), "seen": old.updated_at}
    form = ArticleForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        typed = dict(form.cleaned_data)
        who, seen = (account_of(request), typed.pop("day")), typed.pop("seen")
        try:
            if "delete" in request.POST:
                actions.delete_article(*who, old.pk)
                messages.success(request, f"The {old.kind} is deleted.")
                return redirect("editor:issue")
            saved = actions.write_article(*who, Article(pk=old.pk, kind=old.kind, **typed), seen)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            if "preview" in request.POST:
                return redirect(f"{reverse('editor:preview')}#{saved.kind}-{saved.pk}")
            messages.success(request, f"“{saved.title}” is saved.")
            return redirect("editor:issue")
    context = {"form": form, "issue": issue, "kind": old.kind, "is_new": old.pk is None}
    return render(request, "admin/zine/article.html", context)


def preview(request: HttpRequest) -> HttpResponse:
    issue = queries.issues()[-1]
    parts = queries.divide(queries.gather_all(issue))
    page, as_text = views.page_of(request, len(parts)), "text" in request.GET
    return views.show(
        request, issue, parts[page.number - 1], page, as_text=as_text, is_preview=True, is_edited=True
    )


def publish(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            done = actions.publish_issue(account_of(request), request.POST.get("day", ""))
        except Refused as refusal:
            messages.warning(request, str(refusal))
            return redirect("editor:issue")
        count = _subscribers()
        sent = f", and is on its way to {count} subscriber{pluralize(count)}" if count else ""
        messages.success(request, f"Issue {done.number} is published{sent}.")
        return redirect("games:zine", done.day.isoformat())
    issue = queries.issues()[-1]
    awaited = queries.turns_awaited(issue, issue.due_at + actions.LONGEST_WAIT)
    context = {
        "issue": issue,
        "subscribers": _subscribers(),
        "has_mail": settings.MAIL_ENABLED,
        "awaited": list(awaited.values_list("title", flat=True)[:MOST_LISTED]),
    }
    return render(request, "admin/zine/publish.html", context)


def _subscribers() -> int:
    return Subscriber.objects.subscribed().count() if settings.MAIL_ENABLED else 0


def published_issue(request: HttpRequest, day: str) -> HttpResponse:
    issue = next((each for each in queries.issues() if each.part_count and each.day.isoformat() == day), None)
    if issue is None:
        raise Http404("No published issue has that address.")
    is_hiding = "hide" in request.POST
    form = CorrectionForm(request.POST if request.method == "POST" and not is_hiding else None)
    try:
        if is_hiding:
            letters.hide(
                account_of(request), required_number(request.POST, "hide"), request.POST.get("reason", "")
            )
            messages.success(request, "The letter is hidden.")
            return redirect(request.path)
        if form.is_valid():
            actions.add_correction(account_of(request), day, form.cleaned_data["text"])
            return redirect(issue.url)
    except Refused as refusal:
        messages.error(request, str(refusal))
    printed = map(sections.printed_letter, ReaderLetter.objects.filter(issue=issue.id, hidden_because=""))
    on_show = [(each.id, each.signature, Truncator(each.text).chars(200)) for each in printed]
    return render(request, "admin/zine/published.html", {"issue": issue, "form": form, "letters": on_show})
