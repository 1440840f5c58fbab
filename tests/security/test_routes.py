"""Who may read and do what, route by route."""

from collections import defaultdict

from django.db import connection
from django.test import Client
from django.urls import get_resolver, resolve

from games.admin.commands import COMMANDS
from tests.support import cast
from tests.support.routes import ADMIN, ROLES, TABLE
from tests.support.visiting import Visitor, filled, is_html, undone


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^") if prefix else str(each.pattern)
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def answer(ask, *arguments):
    """In the table's words. Whatever the request changed is undone."""
    statements = []

    def note(execute, sql, *more):
        statements.append(sql)
        return execute(sql, *more)

    with undone(), connection.execute_wrapper(note):
        response = ask(*arguments)
    writes = ('INSERT INTO "games_', 'UPDATE "games_', 'DELETE FROM "games_')
    mark = "*" * any(sql.startswith(writes) for sql in statements)
    if response.status_code == 401 or "/login/?next=" in response.get("Location", ""):
        return f"login{mark}", response
    return {2: "ok", 3: "away"}.get(response.status_code // 100, str(response.status_code)) + mark, response


def for_each_role(answers):
    return answers.split() if " " in answers else [answers] * len(ROLES)


def test_every_route_has_a_row():
    ones = defaultdict(lambda: 1)
    tabled = {resolve(row.address.format_map(ones).partition("?")[0]).route for row in TABLE}
    assert set(routes(get_resolver().url_patterns)) == tabled


def test_each_person_reads_what_the_table_says_and_no_cache_may_share_it(everyone, values):
    faults = []
    for row in filter(lambda row: row.get, TABLE):
        got = [answer(visitor.get, row.address.format(**values)) for visitor in everyone]
        if (words := [word for word, _ in got]) != for_each_role(row.get):
            faults.append(f"{row.address}: {' '.join(words)}")
        for visitor, (word, response) in zip(everyone, got, strict=True):
            is_theirs = word == "ok" and (words[0] != "ok" or (visitor.user and is_html(response)))
            if is_theirs and "private" not in response.get("Cache-Control", ""):
                faults.append(f"{row.address} is not marked private")
    assert not faults, "\n".join(faults)


def test_each_person_can_do_what_the_table_says(everyone, values):
    faults = []
    for row in TABLE:
        request = row.address.format(**values), filled(row.form, values)
        words = [answer(visitor.post, *request)[0] for visitor in everyone]
        if words != for_each_role(row.post):
            faults.append(f"{row.address} {row.form}: {' '.join(words)}")
    assert not faults, "\n".join(faults)


def test_no_gm_command_is_open_to_a_player_or_another_games_gm(game, ann):
    rival = Visitor(cast.gm("rival"))
    for slug in COMMANDS:
        request = f"{ADMIN}/{game.pk}/{slug}/", {"turn": "2.0"}
        assert [answer(visitor.post, *request)[0] for visitor in (ann, rival)] == ["login", "404"]


def test_no_form_that_changes_anything_works_from_another_site(everyone, values):
    for row in TABLE:
        for visitor, word in zip(everyone, for_each_role(row.post), strict=True):
            if word.endswith("*") and "{subscription}" not in row.address:
                forged = Client(enforce_csrf_checks=True)
                forged.cookies.load(visitor.cookies)
                got, _ = answer(forged.post, row.address.format(**values), filled(row.form, values))
                assert got in {"403", "login"}, row.address
                break


def test_the_strangers_cache_never_holds_a_signed_in_or_practice_page(ann, values):
    stranger = Visitor()
    for page in ("turns/0/", "turns/0.txt", "state/", "state.txt", "feed.atom"):
        public, private = (f"/games/{values[game]}/{page}" for game in ("game", "practice"))
        for _ in range(2):
            assert ("Sign out" in ann.get(public).text) == page.endswith("/")
            assert "Sign out" not in stranger.get(public).text
            assert (ann.get(private).status_code, stranger.get(private).status_code) == (200, 404)
