"""What players do besides ordering: ballots, a club's proposals, private letters, and looking about."""

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from drills.client import VISITOR, Client, Person
from drills.evidence import NO_ANSWER, marker
from drills.tables import Table

PAGES = (
    *("/games/{}/", "/games/{}/orders/", "/games/{}/state.txt", "/games/{}/log/", "/games/{}/feed.atom"),
    *("/games/{}/record.json", "/games/{}/check/", "/inbox/", "/me/"),
)
ANSWERS = (
    "games/{}/turns",
    "games/{}/press",
    "games/{}/orders",
    "games/{}/messages",
    "games/{}/log",
    "me/due",
)

Errand = Callable[[Client, Table], None]


def errands_of(table: Table) -> Iterator[Errand]:
    """Once the first few are run, proposals and letters are rare enough for the site's hourly limits."""
    rare = [propose] * (table.style.run_by == "club") + [put_to_the_table] * (table.style.run_by != "GM")
    yield from (*rare, write_letter, look_about) * 4
    while True:
        yield random.choice([*rare, write_letter, *[look_about] * 7])


def look_about(client: Client, table: Table) -> None:
    person = random.choice([VISITOR, _anyone(table), _anyone(table)])
    if random.random() < 0.6:
        client.page(person, random.choice(PAGES).format(table.game.id))
    else:
        client.api(person, random.choice(ANSWERS).format(table.game.id))


def write_letter(client: Client, table: Table) -> None:
    writer, reader = random.sample(list(table.people.values()), 2)
    letter = {"channel": "letter", "to": reader.name, "text": f"Between us, {marker()}"}
    client.api(writer, f"games/{table.game.id}/messages", letter)


def put_to_the_table(client: Client, table: Table) -> None:
    """A draw needs everyone, so one who is silent leaves it to close by the clock."""
    path, proposer = f"games/{table.game.id}/ballots", _anyone(table)
    answer = client.api(proposer, path, {"question": random.choice(["more-time", "draw"])})
    if answer.status != 201:
        return
    ballot = answer.json
    is_yes = ballot["question"] == "draw" or random.random() < 0.4

    def vote(person: Person) -> None:
        if _is_counted(client, person, f"{path}/{ballot['id']}/vote", {"yes": is_yes}):
            client.outside.evidence.votes.append((ballot["id"], person.user_id, is_yes))

    voters = [table.people[name] for name in ballot["awaited"]]
    _all_at_once(vote, voters[1:] if ballot["question"] == "draw" else voters)


def propose(client: Client, table: Table) -> None:
    """A new fine. If all vote it closes at once, and otherwise in five minutes."""
    path, kind = f"clubs/{table.club.pk}/proposals", table.style.kind
    rule = {"kind": "setting", "key": "nmr_fine" if kind == "cottaging" else "fine"}
    change = {"action": "enact", "game": kind, "rule": rule | {"value": random.randint(1, 20)}}
    answer = client.api(_anyone(table), path, {"changes": [change]})
    if answer.status != 201:
        return
    number = answer.json["number"]

    def vote(person: Person) -> None:
        is_yes = random.random() < 0.85
        if _is_counted(client, person, f"{path}/{number}/vote", {"vote": "for" if is_yes else "against"}):
            client.outside.evidence.club_votes.append((table.club.pk, number, person.user_id, is_yes))

    _all_at_once(vote, list(table.people.values())[number % 4 == 0 :])


def _is_counted(client: Client, voter: Person, path: str, vote: dict[str, object]) -> bool:
    """A voter tries again for a while if the server fails."""
    for _ in range(10):
        if NO_ANSWER < (status := client.api(voter, path, vote).status) < 500:
            break
        time.sleep(2)
    return status == 200


def _anyone(table: Table) -> Person:
    return random.choice(list(table.people.values()))


def _all_at_once(act: Callable[[Person], None], people: list[Person]) -> None:
    with ThreadPoolExecutor(len(people) or 1) as pool:
        list(pool.map(act, people))
