from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from games.models import Game, Seat
from nomicweb.prepared import prepared
from tests.support import cast


def seats(game, name, since):
    found = Seat.objects.filter(game=game, name__gte=name, occupant__joined_at__gte=since, on_offer=False)
    return found.select_related("occupant__user", "game")


prepared_seats = prepared(seats)


def described(rows):
    return [(row.name, row.occupant.joined_at, row.occupant.user.muted_kinds, row.game.size) for row in rows]


@pytest.mark.parametrize("database", ["db", "postgres"])
def test_a_prepared_query_finds_what_the_orm_finds_in_one_query(request, database, django_assert_num_queries):
    request.getfixturevalue(database)
    first, second = cast.waiting(joined=3), cast.waiting(size=8, joined=5)
    later = second.seats.get(name="Di").occupant.joined_at
    for arguments, count in [
        ((first.pk, "", first.created_at), 3),
        ((second.pk, "Bob", first.created_at), 4),
        ((second.pk, "", later), 2),
        ((second.pk, "", later + timedelta(days=1)), 0),
        ((second.pk, "z' OR 1=1 -- %s", later), 0),
    ]:
        with django_assert_num_queries(1):
            found = described(prepared_seats(*arguments))
        assert found == described(seats(*arguments))
        assert len(found) == count


def test_a_prepared_query_finds_nothing_for_an_id_too_big_for_the_database(db):
    assert prepared_seats(10**30, "", cast.waiting(joined=1).created_at) == []


def test_a_prepared_query_reads_the_database_every_time(db):
    title = prepared(lambda pk: Game.objects.filter(pk=pk).values_list("title", flat=True))
    game = cast.waiting(title="Before")
    assert title(game.pk) == ["Before"]
    Game.objects.update(title="After")
    assert title(game.pk) == ["After"]


def test_threads_that_share_a_prepared_query_get_their_own_rows(postgres):
    games = [cast.waiting(joined=joined) for joined in range(1, 5)]

    def counts(game):
        found = {len(prepared_seats(game.pk, "", game.created_at)) for _ in range(30)}
        connection.close()
        return found

    with ThreadPoolExecutor(len(games)) as pool:
        assert list(pool.map(counts, games)) == [{1}, {2}, {3}, {4}]
