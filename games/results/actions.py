"""Keeping results and ratings up to date. Each run does a batch, so that no transaction is long."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import QuerySet

from games.core.errors import Busy, Stale
from games.core.locking import TASK_WAIT, lock
from games.models import Game, Rating, Result, SiteSettings, Tournament
from games.results import rating
from games.results.steps import results_of

BATCH = 100
FACTS = ("occupant_id", "user_id", "finished_at", "side", "outcome", "counts", "is_rated")


def update_results() -> None:
    due = Game.objects.filter(results_due=True).order_by("finished_at")
    for game_id in list(due.values_list("pk", flat=True)[:BATCH]):
        with suppress(Stale, Busy), _one_at_a_time():
            _write_results(game_id)
    for _ in range(BATCH):
        with _one_at_a_time():
            first = Result.objects.filter(is_rated=True, mu=None).order_by("finished_at", "game").first()
            if first is None:
                return
            _rate(first.game_id, first.kind)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Each rating follows from those before, so two workers must not interleave."""
    with transaction.atomic():
        SiteSettings.lock()
        yield


def _write_results(game_id: int) -> None:
    with lock(game_id, TASK_WAIT) as locked:
        old, new = list(locked.game.results.all()), results_of(locked)
        if _facts(old) != _facts(new):
            locked.game.results.all().delete()
            Result.objects.bulk_create(new)
            if rated := [result for result in (*old, *new) if result.is_rated]:
                since = min(result.finished_at for result in rated)
                later = Result.objects.filter(kind=locked.game.kind, finished_at__gte=since)
                later.exclude(mu=None).update(mu=None, sigma=None)
                _update_table(locked.game.kind, (result.user_id for result in old))
        Game.objects.filter(pk=game_id).update(results_due=False)
        Tournament.objects.filter(matches__games=game_id).update(is_due=True)


def _facts(results: list[Result]) -> set[tuple[object, ...]]:
    return {tuple(getattr(result, name) for name in FACTS) for result in results}


def _rate(game_id: int, kind: str) -> None:
    results = list(Result.objects.filter(game=game_id, is_rated=True).order_by("pk"))
    users = [result.user_id for result in results]
    latest = (_history(user_id, kind).first() for user_id in users if user_id)
    rating.rate(results, {each.user_id: (each.mu or 0, each.sigma or 0) for each in latest if each})
    Result.objects.bulk_update(results, ["mu", "sigma"])
    _update_table(kind, users)


def _update_table(kind: str, users: Iterable[int | None]) -> None:
    for user_id in filter(None, users):
        history = _history(user_id, kind)
        if latest := history.first():
            figures = {"value": rating.shown(latest.mu or 0, latest.sigma or 0), "games": history.count()}
            Rating.objects.update_or_create(user_id=user_id, kind=kind, defaults=figures)
        else:
            Rating.objects.filter(user=user_id, kind=kind).delete()


def _history(user_id: int, kind: str) -> QuerySet[Result]:
    return Result.objects.filter(user=user_id, kind=kind).exclude(mu=None).order_by("-finished_at", "-game")
