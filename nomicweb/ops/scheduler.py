"""Celery's beat, which by itself sends nothing after the clock steps back until the clock has caught up."""

from datetime import timedelta
from typing import Any

from celery import beat

STEP = timedelta(seconds=1)


class Scheduler(beat.Scheduler):
    def tick(self, *args: Any, **kwargs: Any) -> float:
        now = self.app.now()
        if any((entry.last_run_at or now) > now + STEP for entry in self.schedule.values()):
            for entry in self.schedule.values():
                entry.last_run_at = now
            self.populate_heap()
        return float(super().tick(*args, **kwargs))
