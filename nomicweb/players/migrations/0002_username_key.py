from collections import Counter

from django.db import migrations, models

from games.engine.names import name_key


def fill_in_keys(apps, schema_editor):
    accounts, seen = apps.get_model("players", "User").objects, Counter()
    for pk, username in accounts.order_by("pk").values_list("pk", "username"):
        key = name_key(username)
        accounts.filter(pk=pk).update(username_key=key, namesake=seen[key])
        seen[key] += 1


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [
        migrations.AddField("user", "username_key", models.TextField(default="", editable=False)),
        migrations.AddField("user", "namesake", models.PositiveSmallIntegerField(default=0, editable=False)),
        migrations.RunPython(fill_in_keys, migrations.RunPython.noop),
    ]
