from datetime import timedelta

from nomicweb.celery import app
from nomicweb.ops.scheduler import Scheduler


def test_beat_goes_on_after_the_clock_steps_back(time_machine, monkeypatch):
    sent = []
    time_machine.move_to("2027-01-04 12:00 +0000", tick=False)
    monkeypatch.setattr(Scheduler, "apply_entry", lambda self, entry, producer: sent.append(entry.name))
    scheduler = Scheduler(app)
    scheduler.tick()
    time_machine.shift(-timedelta(hours=1))
    for _ in range(5):
        while not scheduler.tick():
            pass
        time_machine.shift(1)
    assert (sent.count("sweep"), sent.count("chat")) == (4, 1)
