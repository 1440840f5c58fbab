from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from games import tasks
from games.downtime import actions as downtime
from games.models import Game, Outage, Turn
from nomicweb.notices import outbox
from nomicweb.notices.models import Notice
from tests.support import cast


def test_old_notices_sessions_and_outages_are_pruned_and_nothing_that_is_still_wanted(db, monkeypatch):
    monkeypatch.setattr(outbox, "PRUNE_BATCH", 2)
    now = timezone.now()
    for subject, days, state in [
        ("old and read", 91, {"read_at": now}),
        ("old and mailed", 91, {"sent_at": now}),
        ("ancient", 400, {}),
        ("keep: recent", 89, {"read_at": now}),
        ("keep: unseen", 300, {}),
        ("keep: in the outbox", 400, {"due_at": now}),
    ]:
        fields = {"created_at": now - timedelta(days), "due_at": None, **state}
        Notice.objects.create(user=cast.account("Ann"), kind="report", subject=subject, **fields)
    for key, days in [("expired", -1), ("live", 1)]:
        Session.objects.create(session_key=key, expire_date=now + timedelta(days))
    for days in (31, 0):
        Outage.objects.create(began_at=now - timedelta(40), ended_at=now - timedelta(days))

    tasks.prune()

    assert [notice.subject[:4] for notice in Notice.objects.all()] == ["keep"] * 3
    assert (Session.objects.get().session_key, Outage.objects.get().ended_at) == ("live", now)
    assert tasks.prune.name in [entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()]


@pytest.mark.parametrize(("rush", "sizes"), [(6, [1] * 5), (5, [2, 2, 1])])
def test_turns_share_tasks_only_in_a_rush_and_each_is_played(db, monkeypatch, rush, sizes):
    sent = []
    monkeypatch.setattr(tasks, "RUSH", rush)
    monkeypatch.setattr(tasks, "TURNS_TO_A_TASK", 2)
    monkeypatch.setattr(tasks.resolve, "delay", sent.append)
    for _ in range(5):
        cast.running()
    past = timezone.now() - timedelta(seconds=1)
    Turn.objects.filter(status=Turn.Status.OPEN).update(deadline=past, due_at=past)
    downtime.beat("web")

    tasks.sweep()
    for turns in sent:
        tasks.resolve(turns)

    assert [len(turns) for turns in sent] == sizes
    assert [game.turns_played for game in Game.objects.all()] == [1] * 5
