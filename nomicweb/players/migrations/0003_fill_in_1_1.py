"""Bring accounts stored by 1.0.0 up to date."""

from collections import Counter

from django.db import migrations

from games.engine.names import name_key


def fill_in_keys(apps, schema_editor):
    accounts, seen = apps.get_model("players", "User").objects, Counter()
    for pk, username in accounts.order_by("pk").values_list("pk", "username"):
        key = name_key(username)
        accounts.filter(pk=pk).update(username_key=key, namesake=seen[key])
        seen[key] += 1


def trust(apps, schema_editor):
    """No address could be confirmed before, and all were written to. That goes on."""
    rows = apps.get_model("account", "EmailAddress").objects.using(schema_editor.connection.alias)
    seen = set(rows.filter(verified=True).values_list("email", flat=True))
    for pk, email in list(rows.filter(verified=False).order_by("pk").values_list("pk", "email")):
        if email in seen:
            # Only one account may have it verified, and an address with no row is written to as well.
            rows.filter(pk=pk).delete()
        else:
            rows.filter(pk=pk).update(verified=True)
        seen.add(email)


class Migration(migrations.Migration):
    dependencies = [("players", "0002_version_1_1"), ("account", "0009_emailaddress_unique_primary_email")]

    operations = [
        migrations.RunPython(fill_in_keys, migrations.RunPython.noop),
        migrations.RunPython(trust, migrations.RunPython.noop),
    ]
