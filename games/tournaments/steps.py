"""Opening a tournament's rounds and games. Each step is given a tournament whose lock is held."""

import secrets

from django.utils import timezone

from games.core import permissions
from games.core.locking import lock
from games.engine.chance import Chance
from games.engine.english import listed
from games.lobby.steps import add_to_list, begin_game
from games.models import Entrant, Game, Match, Occupant, Tournament
from games.schedule import DAY
from games.tournaments import pairing
from games.tournaments.queries import MatchSummary, matches_of, winners_of
from nomicweb.notices import outbox
from nomicweb.notices.models import Notice


def advance(tournament: Tournament) -> None:
    """Move it on, and announce its result or whatever a correction has made of that."""
    matches = matches_of(tournament)
    if any(match.awaits_results for match in matches):
        return  # Writing them makes it due again.
    had_ended = tournament.finished_at is not None
    if not had_ended:
        withdraw_the_departed(tournament)
    entrants = {each.name: each for each in tournament.entrants.select_related("user")}
    winners, everyone = _play_on(tournament, entrants, matches), list(entrants.values())
    if winners is None:
        tournament.finished_at, tournament.winners = None, []
        if had_ended:
            tell(tournament, everyone, "reopened", "A correction has reopened it, so it has no winner yet.")
    elif not had_ended or set(winners) != set(tournament.winners):
        tournament.finished_at, tournament.winners = tournament.finished_at or timezone.now(), winners
        how = "After a correction, it is" if had_ended else "It is over, and was"
        tell(tournament, everyone, "the result", f"{how} won by {listed(winners) or 'nobody'}.")


def _play_on(
    tournament: Tournament, entrants: dict[str, Entrant], matches: list[MatchSummary]
) -> list[str] | None:
    """Open whatever replays and rounds are due. Gives the winners, if nothing is left to play."""
    while True:
        current = [match for match in matches if match.round == tournament.round]
        drawn = [match for match in current if match.how == "drawn" and not match.winner]
        if tournament.is_knockout and drawn:
            for row in tournament.matches.filter(pk__in=[match.id for match in drawn]):
                _play(tournament, row, entrants[str(row.second)], entrants[row.first.name], ", replay")
        elif not all(match.is_over for match in matches):
            return None
        elif pairs := _next_pairs(tournament, entrants, matches, current):
            tournament.round += 1
            for first, second in pairs:
                _open_match(tournament, entrants[first], entrants[second] if second else None)
        else:
            return winners_of(tournament, matches)
        matches = matches_of(tournament)


def withdraw_the_departed(tournament: Tournament) -> None:
    """Those who have closed their account or left the club. Before the start that frees their places."""
    present = tournament.entrants.filter(has_withdrawn=False)
    gone = [
        each.pk for each in present.select_related("user") if not permissions.may_enter(each.user, tournament)
    ]
    if tournament.round:
        present.filter(pk__in=gone).update(has_withdrawn=True)
    else:
        present.filter(pk__in=gone).delete()


def _next_pairs(
    tournament: Tournament,
    entrants: dict[str, Entrant],
    matches: list[MatchSummary],
    last: list[MatchSummary],
) -> list[pairing.Pair]:
    chance = Chance(tournament.seed)
    if not tournament.is_knockout:
        return next(iter(pairing.league_rounds(list(entrants), chance)[tournament.round :]), [])
    through = {match.winner for match in last} if last else entrants
    names = [name for name, entrant in entrants.items() if name in through and not entrant.has_withdrawn]
    if len(names) < 2:
        return []
    for match in last:  # A correction can no longer change who went through.
        tournament.matches.filter(pk=match.id).update(winner=entrants.get(match.winner or ""))
    had_a_bye = {match.first for match in matches if match.second is None}
    return pairing.knockout_round(names, had_a_bye, tournament.round + 1, chance)


def _open_match(tournament: Tournament, first: Entrant, second: Entrant | None) -> None:
    match = tournament.matches.create(round=tournament.round, first=first, second=second)
    if second:
        _play(tournament, match, first, second)
    else:
        match.winner = first
        match.save()
        tell(tournament, [first], "a bye", f"You have a bye in round {tournament.round}, and go through.")


def _play(tournament: Tournament, match: Match, first: Entrant, second: Entrant, suffix: str = "") -> None:
    if first.has_withdrawn or second.has_withdrawn:
        present = [each for each in (first, second) if not each.has_withdrawn]
        match.winner = present[0] if present else first if tournament.is_knockout else None
        match.save()
        tell(
            tournament,
            present,
            "a walkover",
            f"Your opponent in round {match.round} has withdrawn, so you win.",
        )
        return
    game = game_for(tournament)
    game.title = f"{tournament.title}: round {match.round}{suffix}"
    game.players = [first.name, second.name]
    game.created_at = game.updated_at = timezone.now()
    game.save(force_insert=True)
    match.games.add(game)
    if not tournament.club:
        game.gms.add(tournament.organiser)
    with lock(game.pk) as locked:
        for entrant in (first, second):
            add_to_list(locked, entrant.name, "", Occupant.Kind.ACCOUNT, entrant.user)
        locked.log(f"Opened for round {match.round} of the {tournament.format} “{tournament.title}”.")
        begin_game(locked)


def game_for(tournament: Tournament) -> Game:
    """Unsaved. It shows who its players are, since an entrant keeps one pseudonym throughout."""
    game = Game(
        title=tournament.title,
        kind=tournament.kind,
        size=2,
        network=tournament.network,
        turn_length=tournament.turn_length,
        time_zone=tournament.organiser.time_zone,
        identities=Game.Identities.ALWAYS,
        invitation=secrets.token_urlsafe(12),
        early_resolution=True,
        table_talk=True,
    )
    game.options = game.info.usual_options
    game.absence_days = game.absence_days if game.turn_length >= DAY else 0
    if tournament.club:
        game.club, game.run_by_players, game.is_unlisted = tournament.club, True, tournament.club.is_unlisted
    return game


def tell(tournament: Tournament, entrants: list[Entrant], subject: str, body: str, path: str = "") -> None:
    outbox.send(
        Notice(
            user_id=entrant.user_id,
            kind=Notice.Kind.SEAT,
            subject=f"{tournament.title}: {subject}",
            body=body,
            path=path or tournament.get_absolute_url(),
        )
        for entrant in entrants
    )
