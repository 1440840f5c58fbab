"""Who may do what in a game or a club. No other module decides it.

    The owner    manages every listed game, and makes GMs and editors.
    An editor    is a GM who also edits the zine, and keeps its calendar and subscribers. The owner is one.
    A GM         opens games, and manages those that name them.
    A GM who has a seat may do only what can favour nobody.
    A player     acts for their own seat. `LockedGame.seat_of` finds it, or refuses.
    A host       is a player who opened a game with no GM. They may fill its waiting list, and no more.
    A guest account may sit only in a game with no GM.
    A guest      holds practice games, which nobody else may read.
    A member     of a club proposes, votes, and opens and joins its games.
    A Speaker    admits its members, and answers Points of Order.

A `check_` function raises Forbidden with the reason. Django's `is_staff` only lets a GM into the admin.
"""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare

from games.core.errors import Forbidden
from games.models import Club, Game, Guest, Member, Message, Occupant, Person, SiteSettings, Tournament
from games.models.game import GameQuerySet
from nomicweb.players.models import User

Channel = Message.Channel
GM_CHANNELS = (Channel.TO_GM, Channel.FROM_GM)
NEEDS_CO_GM = "You have a seat in this game and this could favour you, so it needs a co-GM who has none."


def is_owner(user: User | AnonymousUser) -> bool:
    return user.is_active and user.is_superuser


def is_gm(user: User | AnonymousUser) -> bool:
    """Whether they may open games and use the desk."""
    return isinstance(user, User) and user.is_active and user.is_gm


def is_editor(user: User | AnonymousUser) -> bool:
    return isinstance(user, User) and user.is_active and (user.is_editor or user.is_superuser)


def editors() -> QuerySet[User]:
    return User.objects.filter(Q(is_editor=True) | Q(is_superuser=True), is_active=True)


def site_gms() -> QuerySet[User]:
    """Not one who has closed their account, or is a GM no longer."""
    return User.objects.filter(is_active=True, is_gm=True)


def owners() -> QuerySet[User]:
    return User.objects.filter(is_active=True, is_superuser=True)


def gms_of(game: Game) -> QuerySet[User]:
    return site_gms().filter(games_run=game)


def owner_and_gms_of(game: Game) -> QuerySet[User]:
    return User.objects.filter(Q(is_superuser=True) | Q(games_run=game)).distinct()


def games_managed_by(user: User) -> GameQuerySet:
    games = Game.objects.listed()
    if not is_gm(user):
        return games.none()
    if not is_owner(user):
        return games.filter(gms=user)
    # At a table with no GM, the owner is a player like the others.
    return games.exclude(run_by_players=True, pk__in=user.occupancies.values("game"))


def has_seat(user: User, game: Game) -> bool:
    return game.seats.filter(occupant__user=user).exists()


def may_read(person: Person | None, game: Game, invitation: str = "") -> bool:
    """Every game is public but a practice game and an unlisted one."""
    if not (game.is_practice or game.is_unlisted) or is_invited(game, invitation):
        return True
    if isinstance(person, Guest):
        return game.occupants.filter(guest_key=person.key).exists()
    if game.club_id and is_member(person, game.club_id):
        return True
    people = (game.occupants, game.standbys, game.applications)
    return person is not None and any(rows.filter(user=person).exists() for rows in people)


def is_invited(to: Game | Club, invitation: str) -> bool:
    return bool(to.invitation) and constant_time_compare(invitation.strip(), to.invitation)


def is_member(user: User | AnonymousUser | None, club_id: int) -> bool:
    return isinstance(user, User) and Member.objects.current().filter(club=club_id, user=user).exists()


def is_speaker(user: User | AnonymousUser, club: Club) -> bool:
    return user.pk is not None and club.speaker_id == user.pk


def may_read_club(user: User | AnonymousUser, club: Club, invitation: str = "") -> bool:
    return not club.is_unlisted or is_invited(club, invitation) or is_member(user, club.pk)


def check_clubs_allowed() -> None:
    if not SiteSettings.load().clubs_allowed:
        raise Forbidden("The site’s owner has turned clubs off.")


def check_may_found_club(user: User) -> None:
    check_clubs_allowed()
    if user.is_guest:
        raise Forbidden("Sign up to found a club.")
    if user.clubs_chaired.count() >= (most := SiteSettings.load().clubs_each):
        raise Forbidden(f"You cannot found a club while you are the Speaker of {most}.")


def check_is_member(user: User, club: Club) -> None:
    if not is_member(user, club.pk):
        raise Forbidden("You are not a member of this club.")


def check_is_speaker(user: User, club: Club) -> None:
    if not is_speaker(user, club):
        raise Forbidden("Only the club’s Speaker can do that.")


def check_may_organise(user: User, club: Club | None) -> None:
    if club:
        check_clubs_allowed()
        check_is_speaker(user, club)
    elif not is_gm(user):
        raise Forbidden("Only a GM, or a club’s Speaker, can open a tournament.")


def runs_tournament(user: User | AnonymousUser, tournament: Tournament) -> bool:
    return is_speaker(user, tournament.club) if tournament.club else tournament.organiser_id == user.pk


def check_runs_tournament(user: User, tournament: Tournament) -> None:
    if not runs_tournament(user, tournament):
        raise Forbidden("Only the tournament’s organiser can do that.")


def may_enter(user: User, tournament: Tournament) -> bool:
    """Not its GM, who could not then run their own games."""
    if not user.is_active or user.is_guest:
        return False
    return is_member(user, tournament.club_id) if tournament.club_id else user.pk != tournament.organiser_id


def check_may_enter(user: User, tournament: Tournament) -> None:
    if not may_enter(user, tournament):
        whom = "the members of its club" if tournament.club_id else "players, and you are its GM"
        raise Forbidden(f"This tournament is for {whom}.")


def check_is_owner(user: User) -> None:
    if not is_owner(user):
        raise Forbidden("Only the site’s owner can do that.")


def check_is_editor(user: User) -> None:
    if not is_editor(user):
        raise Forbidden("Only an editor can do that.")


def needs_vote_to_award(speaker: User, game: Game) -> bool:
    """If they have ever had a seat in it."""
    return game.occupants.filter(user=speaker).exists()


def check_may_open_games(user: User) -> None:
    if not is_gm(user):
        raise Forbidden("Only a GM can open a game.")


def check_may_host(user: User) -> None:
    site = SiteSettings.load()
    if not site.players_start_games:
        raise Forbidden("On this site only a GM can open a game.")
    if user.games_hosted.exclude(status=Game.Status.FINISHED).count() >= site.open_games_each:
        raise Forbidden(
            f"The limit is {site.open_games_each} unfinished games of your own. Finish or leave one."
        )


def check_is_host(user: User, game: Game) -> None:
    if game.host_id != user.pk:
        raise Forbidden("Only the player who opened the game can do that.")


def may_add_chat(user: User, game: Game) -> bool:
    if game.run_by_players:
        return not user.is_guest and has_seat(user, game)
    return games_managed_by(user).filter(pk=game.pk).exists()


def check_may_manage(user: User, game: Game, *, even_if_seated: bool) -> None:
    if not games_managed_by(user).filter(pk=game.pk).exists():
        raise Forbidden("You are not a GM of this game.")
    if not even_if_seated and has_seat(user, game):
        raise Forbidden(NEEDS_CO_GM)


def may_rule(user: User, game: Game) -> bool:
    """Whether a GM may read a hand-run game's entries: not if they have ever had a seat in it."""
    manages = games_managed_by(user).filter(pk=game.pk).exists()
    return manages and not game.occupants.filter(user=user).exists()


def check_may_rule(user: User, game: Game) -> None:
    if not may_rule(user, game):
        raise Forbidden("Only a GM who has never played in this game can read its entries and rule on them.")


def check_may_join(user: User, game: Game, invitation: str) -> None:
    if game.club_id:
        if not is_member(user, game.club_id):
            raise Forbidden("This game is for the members of its club.")
    elif game.is_practice or (game.invitation and not is_invited(game, invitation)):
        whom = "one of its players" if game.run_by_players else "its GM"
        raise Forbidden(f"This game is by invitation. Ask {whom} for the link.")
    if user.is_guest and not game.run_by_players:
        raise Forbidden("Sign up to play in a GM’s game. You will keep the seats that you have.")


def reject_former_gm(user: User, game: Game) -> None:
    """Otherwise a GM could read the players' messages and correct their turns, and then play against them."""
    if gms_of(game).contains(user) or game.log.filter(gm=user).exists():
        raise Forbidden("You are a GM of this game, so you can take a seat only from its waiting list.")
    if is_owner(user) and game.turns.exclude(closed_at=None).exists():
        raise Forbidden(
            "As the site’s owner you can read this game’s entries, so you cannot take a seat now."
        )
    if is_owner(user) and game.messages.filter(channel=Channel.TO_GM).exclude(occupant__user=user).exists():
        raise Forbidden(
            "As the site’s owner you can read what this game’s players have written to its GM, "
            "so you cannot take a seat in it now."
        )


# Messages are read only through these four, which name their channels, so a new channel leaks to nobody.


def messages_for_gm(user: User) -> QuerySet[Message]:
    """In a game where they play, only what was written while it had no GM without a seat."""
    plays_in = Occupant.objects.current().filter(user=user).values("game")
    readable = Q(for_seated_gms=True) | ~Q(game__in=plays_in)
    return Message.objects.filter(readable, channel__in=GM_CHANNELS, game__in=games_managed_by(user))


def messages_for_player(occupant: Occupant, team: str) -> QuerySet[Message]:
    """Their own with the GM, their letters, the table's talk, and their team's since they sat down.

    A postal player has no earlier talk either, since a GM chooses who that is.
    """
    readable = Q(channel__in=(*GM_CHANNELS, Channel.LETTER), occupant=occupant)
    since = Q(created_at__gte=occupant.joined_at) if occupant.kind == Occupant.Kind.POSTAL else Q()
    readable |= Q(channel=Channel.LETTER, recipient=occupant) | Q(since, channel=Channel.TABLE)
    if team:
        readable |= Q(channel=Channel.TEAM, occupant__seat__team=team, created_at__gte=occupant.joined_at)
    messages = Message.objects.filter(readable, game=occupant.game_id)
    return messages.exclude(occupant__in=occupant.muted) if occupant.muted else messages


def messages_for_owner(user: User) -> QuerySet[Message]:
    """Only those that a reader has complained of."""
    return Message.objects.filter(complaint__isnull=False) if is_owner(user) else Message.objects.none()


def messages_for_anyone(game: Game) -> QuerySet[Message]:
    """The teams' channels, once the game is over."""
    is_open = game.status == Game.Status.FINISHED and game.team_sizes
    return game.messages.filter(channel=Channel.TEAM, is_hidden=False) if is_open else game.messages.none()
