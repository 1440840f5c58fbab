"""Players who send and change orders right up to each deadline, game after game, and keep their receipts."""

import random
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial
from typing import Any, Self

from django.db import DatabaseError, InterfaceError, connection

from drills.client import Client, Order, Person
from drills.errands import errands_of
from drills.evidence import marker
from drills.plans import Plan
from drills.tables import OpenedGame, Table, open_game
from games.models import TurnRef


class Players:
    """Each table has a thread for its game and one for its errands."""

    def __init__(self, client: Client, tables: list[Table], plan: Plan) -> None:
        self.client, self.plan, self.evidence = client, plan, client.outside.evidence
        self.stopping, self.opening = threading.Event(), threading.Lock()
        jobs = [partial(job, table) for table in tables for job in (self._play, self._run_errands)]
        self.threads = [threading.Thread(target=self._keep_at, args=[job], daemon=True) for job in jobs]

    def __enter__(self) -> Self:
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stopping.set()
        for thread in self.threads:
            thread.join()

    def _keep_at(self, job: Callable[[], None]) -> None:
        while not self.stopping.wait(random.uniform(0, 2)):
            try:
                job()
            except Exception:
                self.evidence.mishaps.append(traceback.format_exc())
                print(self.evidence.mishaps[-1], flush=True)
                self.stopping.wait(10)

    def _run_errands(self, table: Table) -> None:
        for errand in errands_of(table):
            if self.stopping.wait(self.plan.seconds_between_errands * random.uniform(0.5, 1.5)):
                return
            if table.game:
                errand(self.client, table)

    def _play(self, table: Table) -> None:
        """One game, to its end."""
        if not self._open_game(table):
            return
        game, watcher, played, pause = table.game, table.people["Ann"], None, 0.0
        while not self.stopping.wait(pause):
            asked, answer = time.monotonic(), self.client.api(watcher, f"games/{game.id}")
            pause = random.uniform(1, 2)
            if answer.status != 200:
                continue
            state = answer.json
            if state["status"] == "finished":
                return
            if (state["turn"], state["deadline"]) != played:
                played, pause = (state["turn"], state["deadline"]), 0.3
                self._play_turn(table, game, state, asked)

    def _open_game(self, table: Table) -> bool:
        try:
            with self.opening:
                if self.stopping.is_set():
                    return False
                table.game = open_game(table, self.plan.turn_seconds, self.client.outside)
        except (DatabaseError, InterfaceError):  # It met a fault.
            return False
        finally:
            connection.close()
        return True

    def _play_turn(self, table: Table, game: OpenedGame, state: dict[str, Any], seen_open: float) -> None:
        deadline = datetime.fromisoformat(state["deadline"]).timestamp()
        # The rush comes at the deadline, or at one moment when all say that they are ready.
        is_early = game.is_early and random.random() < 0.85
        share = random.uniform(0.5, 0.9) if game.is_simultaneous else random.uniform(0.05, 0.25)
        rush = time.time() + (deadline - time.time()) * (share if is_early else 1)
        blank = Order(game.id, TurnRef(**state["turn"]), "", False, "", seen_open)
        seats = [
            (table.people[name], actor) for actor, name in state["to_play"].items() if name in table.people
        ]
        play = partial(self._play_seat, game, blank, deadline, rush)
        with ThreadPoolExecutor(len(seats) or 1) as pool:
            list(pool.map(lambda seat: play(*seat), seats))

    def _play_seat(
        self, game: OpenedGame, blank: Order, deadline: float, rush: float, person: Person, actor: str
    ) -> None:
        attempts = self.evidence.attempts[game.id, blank.ref.number, actor]
        moments = self._moments(person, deadline, rush)
        if not moments or (person.way == "mail" and attempts):
            return
        if not (legal := self._legal(person, blank, deadline)):
            return
        for moment in moments:
            if not self._wait_until(moment):
                return
            if time.time() > moment + 2 and moment != moments[-1]:
                continue  # The site is slow, so they make fewer changes.
            ready = moment >= rush and rush < deadline
            # An order that makes no sense is filed if its writer insists, and can be known if it leaks.
            is_marked = not ready and person.way != "mail" and random.random() < 0.08
            text = marker() if is_marked else random.choice(legal)
            press = f"Overheard: {marker()}" if not attempts and random.random() < 0.05 else ""
            order = blank._replace(text=text, ready=ready, press=press)
            if person.way == "mail":
                attempts.append(self.client.order_by_mail(person, order, game.occupants[person.name]))
                return
            send = self.client.order_by_page if person.way == "page" else self.client.order_by_api
            while True:
                attempts.append(attempt := send(person, order))
                if attempt.receipt:
                    break
                if (
                    not attempt.in_doubt
                    or time.time() > deadline
                    or self.stopping.wait(random.uniform(0.5, 2))
                ):
                    return

    def _moments(self, person: Person, deadline: float, rush: float) -> list[float]:
        """One player in twenty is silent, and one in ten sends nothing until the last second."""
        luck, now = random.random(), time.time()
        if luck < 0.05:
            return []
        last = [rush] if rush < deadline else [deadline + random.uniform(-0.9, 0.05)]
        if luck < 0.15:
            return last
        changes = 1 if person.way == "mail" else random.randint(1, self.plan.most_changes)
        moments = sorted(random.uniform(now, max(rush - 1, now)) for _ in range(changes))
        return moments + last if rush < deadline or luck < 0.5 else moments

    def _legal(self, person: Person, blank: Order, deadline: float) -> list[str]:
        while (answer := self.client.api(person, f"games/{blank.game}/legal")).status not in (200, 409):
            if time.time() > deadline or self.stopping.wait(random.uniform(0.5, 2)):
                return []
        is_open = answer.status == 200 and answer.json["turn"] == blank.ref.number
        return answer.json["orders"] if is_open else []

    def _wait_until(self, moment: float) -> bool:
        """By the player's own watch, which does not step. False if the drill is ending."""
        return not self.stopping.wait(max(moment - time.time(), 0))
