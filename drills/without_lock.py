"""Settings that take the game's lock out, to show that the audit notices. Only a drill may use them."""

from django.db.backends.postgresql.features import DatabaseFeatures

from nomicweb.settings import *  # noqa: F403

# Django now leaves FOR UPDATE out of every query.
DatabaseFeatures.has_select_for_update = False
