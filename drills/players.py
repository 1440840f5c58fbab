"""Players who send and change orders through the API, right up to each deadline, and keep their receipts."""

import json
import random
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from http.client import HTTPException

from tests.support.cluster import PROXIED
from tests.support.servers import fetch

NO_ANSWER = 0


@dataclass(frozen=True)
class Attempt:
    """One order as its sender saw it."""

    text: str
    status: int
    receipt: str | None = None
    refused_as_late_at: float | None = None

    @property
    def in_doubt(self):
        """The server died or failed, before or after saving it."""
        return self.status == NO_ANSWER or self.status >= 500


class Players:
    """`tables` maps each game's id to its players' tokens by pseudonym. `early` has the ids of the games
    that resolve once all are ready. `attempts` gathers each (game, turn, pseudonym)'s orders in sequence.
    """

    def __init__(self, urls, tables, early, most_changes):
        self.urls, self.tables, self.early = urls, tables, early
        self.most_changes = most_changes
        self.attempts = defaultdict(list)
        self.stopping = threading.Event()

    def __enter__(self):
        self.pool = ThreadPoolExecutor(len(self.tables))
        self.games = [self.pool.submit(self._play_game, game) for game in self.tables]
        return self

    def __exit__(self, *_):
        self.stopping.set()
        for game in self.games:
            game.result()
        self.pool.shutdown()

    def _play_game(self, game):
        tokens, played = self.tables[game], None
        while not self.stopping.wait(0 if played is None else random.uniform(1, 2)):
            status, turn = self._ask(f"{game}/legal", next(iter(tokens.values())))
            if status == 409:  # The game is over.
                return
            if status != 200:
                played = played or ()
            elif (turn["turn"], turn["deadline"]) != played:
                played = turn["turn"], turn["deadline"]
                self._play_turn(game, turn)

    def _play_turn(self, game, turn):
        deadline = datetime.fromisoformat(turn["deadline"]).timestamp()
        # The rush comes at the deadline, or at one moment when all say that they are ready.
        rush = deadline - random.uniform(0, (deadline - time.time()) / 3) * (game in self.early)
        with ThreadPoolExecutor(len(self.tables[game])) as table:
            seats = [table.submit(self._play_seat, game, turn, name, rush) for name in self.tables[game]]
        for seat in seats:
            seat.result()

    def _play_seat(self, game, turn, name, rush):
        changes = random.randint(1, self.most_changes) if random.random() < 0.9 else 0
        moments = [random.uniform(time.time(), rush) for _ in range(changes)]
        if game in self.early:
            moments += [rush, rush]
        elif random.random() < 0.5:
            moments.append(rush + random.uniform(-0.4, 0.05))
        for moment in sorted(moments):
            pause = max(moment - time.time(), 0)
            while True:
                if self.stopping.wait(pause):
                    return
                attempt = self._send(game, turn, name, ready=moment >= rush)
                if attempt.receipt:
                    break
                if not attempt.in_doubt or time.time() > rush:
                    return
                pause = random.uniform(0.5, 3)

    def _send(self, game, turn, name, ready):
        # All choose from the first player's legal orders and insist, so some orders are amended.
        number, text = turn["turn"], random.choice(turn["orders"])
        order = {"turn": number, "text": text, "ready": ready, "insist": True}
        status, answer = self._ask(f"{game}/orders", self.tables[game][name], order)
        late_at = time.time() if answer.get("error") == "late" else None
        attempt = Attempt(text, status, answer.get("receipt"), late_at)
        self.attempts[game, number, name].append(attempt)
        return attempt

    def _ask(self, path, token, body=None):
        headers = PROXIED | {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        for url in random.sample(self.urls, len(self.urls)):
            try:
                answer = fetch(f"{url}/api/v1/games/{path}", body and json.dumps(body), headers)
                return answer.status, json.loads(answer.text) if answer.status < 500 else {}
            except ConnectionRefusedError:
                continue  # As a proxy would, since nothing was sent.
            except (OSError, HTTPException, ValueError):
                break
        return NO_ANSWER, {}
