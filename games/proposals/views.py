"""A club's proposals: their list, each one's page, and the form that makes or changes one."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.clubs.page import ClubPage, club_view
from games.core.responses import incomplete, page_of, required_number
from games.core.shortcuts import admit_guest
from games.live.queries import follow_club
from games.models import Proposal, Vote
from games.proposals import actions, queries
from games.trials import actions as trials
from games.trials import queries as trial_queries
from nomicweb.ops import limits

PAGE = 25


@club_view()
def index(page: ClubPage) -> HttpResponse:
    listed = page_of(
        page.request, page.club.proposals.reverse(), PAGE, lambda rows: queries.summaries(rows, page.member)
    )
    return page.render("games/proposals/index.html", {"page": listed})


@club_view(posts=True)
def detail(page: ClubPage, number: int) -> HttpResponse:
    live = follow_club(page.request, page.club)
    row = get_object_or_404(page.club.proposals, number=number)
    if answer := page.on_post(limits.VOTES, lambda: _act(page, row)):
        return answer
    context = {
        "live": live,
        "proposal": queries.summaries([row], page.member)[0],
        "is_author": page.member is not None and page.member.pk == row.author_id,
        "is_an_award": row.status == Proposal.Status.PENDING and row.is_an_award,
        "is_undecided": row.is_undecided,
        "comments": queries.discussion(row) if page.member else [],
        "trials": trial_queries.summaries(row),
        "budget": {"pairs": trial_queries.MOST_PAIRS, "seconds": trial_queries.MOST_SECONDS},
    }
    return page.render("games/proposals/detail.html", context)


def _act(page: ClubPage, row: Proposal) -> HttpResponse:
    request, posted = page.request, page.request.POST
    which, part = (page.club.pk, page.user, row.number), ""
    if (choice := posted.get("vote")) in Vote.Choice.values:
        voted = actions.vote(*which, Vote.Choice(choice))
        result = "" if voted.is_undecided else f" That was the last vote, and it is {voted.status}."
        messages.success(request, f"You voted {Vote.Choice(choice).label} on proposal {row.number}.{result}")
    elif "comment" in posted:
        limits.MESSAGES.spend(request)
        part = f"#comment-{actions.comment(*which, posted.get('comment', '')).pk}"
    elif "hide" in posted:
        actions.hide_comment(page.club.pk, page.user, required_number(posted, "hide"))
    elif "withdraw" in posted:
        actions.withdraw(*which)
    elif "practise" in posted:
        page.require_member()
        limits.PRACTICE.spend(request)
        return redirect(
            "games:orders", trials.practise(admit_guest(request), row, posted.get("practise", "")).pk
        )
    elif "self_play" in posted:
        limits.TRIALS.spend(request)
        trials.ask_for_self_play(*which, posted.get("self_play", ""))
        part = "#try"
    else:
        raise incomplete()
    return redirect(page.club.get_absolute_url() if "from_front" in posted else request.path + part)
