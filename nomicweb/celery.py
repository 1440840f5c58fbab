"""The Celery app: `celery -A nomicweb worker`. Its queues and schedule are in the settings."""

import os
from typing import Any

from celery import Celery
from celery.signals import task_prerun, worker_process_init
from django.db import close_old_connections

from nomicweb.ops.collector import spare_the_collector

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nomicweb.settings")

app = Celery("nomicweb")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Web threads must find this app too when they send a task.
app.set_default()


@worker_process_init.connect
def _start_worker_process(**_: Any) -> None:
    spare_the_collector()


@task_prerun.connect
def _check_connections(sender: Any, **_: Any) -> None:
    """Workers keep their connections (CELERY_DB_REUSE_MAX), so treat a task as Django treats a request."""
    if not sender.request.is_eager:
        close_old_connections()
