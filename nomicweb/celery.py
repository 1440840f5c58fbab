"""The Celery app: `celery -A nomicweb worker`. Its queues and schedule are in the settings."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nomicweb.settings")

app = Celery("nomicweb")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Web threads must find this app too when they send a task.
app.set_default()
