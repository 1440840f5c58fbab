"""Filling a database: a few games are really played, through the use cases, and then copied in SQL."""

from datetime import timedelta
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import DateTimeField

from games import computers
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.engine.chance import Chance
from games.engine.registry import GAMES
from games.lobby import actions as lobby
from games.models import Game, LogEntry, Message, Occupant, Order, Press, Result, Seat, Seed, Turn
from games.orders import actions as orders
from games.results.actions import update_results
from games.turns import actions as turn_actions
from nomicweb.players.models import User
from tests.support import cast

TABLES = (Game, Game.gms.through, Seed, LogEntry, Seat, Occupant, Turn, Order, Press, Message, Result)
STRIDE = 10_000
"""Copy n of a row has the row's id plus n strides, so its foreign keys are found by the same sum."""
GAMES_TO_AN_ACCOUNT = 2
LETTER = PressDraft("I should like it known that *everything* has gone according to plan. " * 4, "Oval")
NAMES = (*cast.NAMES, "Max", "Nan", "Oz", "Pip")


class Played(NamedTuple):
    tables: dict[str, Game]
    """The games whose pages are measured."""
    due: Game
    hundred: list[Game]
    """What each hundred stored games are copies of."""


def play():
    tables = {"Cottaging, 12 players": _game("cottaging", 12, turns=3)}
    for rules in GAMES.automatic.values():
        if (info := rules.info).on_network:
            size = max(size for size in info.sizes if size <= 8)
            teams = {"team_sizes": {"Red": size // 2, "Blue": size // 2}} if info.teams == "always" else {}
            tables[f"{info.title}, {size} players"] = _game(info.slug, size, turns=2 * size, **teams)
    fast = {"players": {name: {"station": "Baker Street", "lv": 10} for name in NAMES[:2]}}
    tables["LV 10 at Baker Street"] = _game("mornington", 2, turns=0, setup=fast)
    _send_orders(tables["Cottaging, 12 players"], absent=NAMES[11])
    hundred = [
        *[_game("cottaging", 6, turns=None)] * 2,
        *[_abandoned(_game("mornington", 2, turns=4))] * 86,
        *[_game("cottaging", 6, turns=3)] * 5,
        *[_game("mornington", 3, turns=6)] * 5,
        *[cast.waiting(joined=3)] * 2,
    ]
    update_results()
    return Played(tables, nearly_due(), hundred)


def _game(kind, size, turns, **fields):
    title = f"{GAMES[kind].info.title} for {size}"
    game = cast.waiting(kind, size, title=title, private_letters=True, **fields)
    for name in NAMES[:size]:
        lobby.join(game.pk, cast.account(name), name)
    correspondence.write_letter(game.pk, cast.account(NAMES[0]), NAMES[1], LETTER.text)
    while (game := cast.fresh(game)).turn and (turns is None or game.turns_played < turns):
        _send_orders(game, gently=turns is not None)
        if game.info.simultaneous:
            turn_actions.run_turn_now(game.pk, cast.gm(), game.turn.ref)
    return game


def _send_orders(game, absent=None, gently=True):
    """`gently` plays Mornington orders that end no game, so that it is still in play afterwards."""
    rules, chance = game.rules(), Chance(f"benchmark {game.turns_played}")
    state = rules.restore(game.position)
    for place, (actor, name) in enumerate(sorted(game.turn.to_play.items())):
        if name == absent:
            continue
        text = computers.choose(rules, state, actor, chance)
        if gently and not game.info.simultaneous:
            choices = (text, *sorted(rules.legal(state, actor)))
            text = next(
                o for o in choices if not rules.outcome(rules.resolve(state, {actor: o}, chance).state)
            )
        letter = LETTER if place < 2 and game.turn.number % 3 == 0 else None
        ready = not game.info.simultaneous
        orders.submit_order(game.pk, cast.account(name), game.turn.ref, text, ready=ready, letter=letter)


def _abandoned(game):
    corrections.end_game(game.pk, cast.gm(), game.turn.ref, "abandoned", "The players have lost interest.")
    return cast.fresh(game)


def nearly_due():
    """Twelve-player Cottaging with all orders in but one."""
    game = _game("cottaging", 12, turns=2)
    _send_orders(game, absent=NAMES[11])
    return game


def fill(played, total):
    """Bring the number of games stored up to `total`, with accounts in proportion."""
    copy(played.hundred, total - Game.objects.count())
    settle()


def settle():
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


def copy(originals, count):
    """Make `count` games, copying the originals in turn, and return their ids.

    Finished games are dated up to a year back. Players are drawn from new accounts.
    """
    with transaction.atomic(), connection.cursor() as cursor:
        # Every reference is right by construction, and checking each would take most of the time.
        cursor.execute("SET LOCAL session_replication_role = replica")
        accounts = _add_accounts(cursor, max(count // GAMES_TO_AN_ACCOUNT, len(NAMES) + 1))
        first = max(model.objects.latest("pk").pk for model in TABLES) // STRIDE + 1
        copies = {n: originals[n % len(originals)] for n in range(first, first + count)}
        ages = [timedelta(days=n % 365 if game.finished_at else 0) for n, game in copies.items()]
        cursor.execute(
            "CREATE TEMPORARY TABLE copies ON COMMIT DROP AS"
            " SELECT * FROM unnest(%s::bigint[], %s::bigint[], %s::interval[]) AS copies (n, original, age)",
            [list(copies), [game.pk for game in copies.values()], ages],
        )
        cursor.execute("ANALYZE copies")
        for model in TABLES:
            _copy_rows(cursor, model, accounts, {game.pk for game in originals})
    return [game.pk + n * STRIDE for n, game in copies.items()]


def _copy_rows(cursor, model, accounts, original_ids):
    table, fields = model._meta.db_table, model._meta.concrete_fields
    game = "id" if model is Game else "game_id"
    cursor.execute(
        f"WITH t AS MATERIALIZED (SELECT * FROM {table} WHERE {game} = ANY(%s))"
        f" INSERT INTO {table} ({', '.join(_quoted(field) for field in fields)})"
        f" SELECT {', '.join(_copied(field, TABLES, accounts) for field in fields)}"
        f" FROM copies JOIN t ON t.{game} = original",
        [list(original_ids)],
    )
    _count_on(cursor, table)


def multiply(models, copies, **columns):
    """Add copies of the original rows of those tables. `columns` gives SQL for any that must differ."""
    added = User.objects.filter(username__startswith="player")
    accounts = range(added.earliest("pk").pk, added.latest("pk").pk + 1)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")
        for model in models:
            table, fields = model._meta.db_table, model._meta.concrete_fields
            values = (columns.get(field.column) or _copied(field, models, accounts) for field in fields)
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(map(_quoted, fields))}) SELECT {', '.join(values)}"
                f" FROM {table} t, generate_series(1, %s::bigint) n, make_interval(days => 0) age"
                f" WHERE t.id < {STRIDE} ORDER BY n",
                [copies],
            )
            _count_on(cursor, table)


def _count_on(cursor, table):
    cursor.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")


def _quoted(field):
    return connection.ops.quote_name(field.column)


def _copied(field, tables, accounts):
    column = f"t.{_quoted(field)}"
    if field.primary_key or field.related_model in tables:
        return f"{column} + n * {STRIDE}"
    if field.related_model is User and field.model is not Game.gms.through and field.name == "user":
        return f"{accounts.start} + mod({column} + n * 7, {len(accounts)})"
    return f"{column} - age" if isinstance(field, DateTimeField) else column


def _add_accounts(cursor, count):
    table, first = User._meta.db_table, User.objects.latest("pk").pk + 1
    own = {"id": "n", "username": "'player' || n", "email": "n || '@example.com'", "calendar_key": "n::text"}
    own["username_key"] = own["username"]
    fields = User._meta.concrete_fields
    cursor.execute(
        f"INSERT INTO {table} ({', '.join(map(_quoted, fields))})"
        f" SELECT {', '.join(own.get(field.column, _quoted(field)) for field in fields)}"
        f" FROM {table}, generate_series(%s::bigint, %s::bigint) AS n WHERE id = %s",
        [first, first + count - 1, cast.account(NAMES[0]).pk],
    )
    _count_on(cursor, table)
    return range(first, first + count)
