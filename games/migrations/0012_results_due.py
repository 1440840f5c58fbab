"""Games that ended before there were results get theirs from the task that writes them."""

from django.db import migrations


def mark_finished_games(apps, schema_editor):
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.filter(status="finished", is_practice=False).update(results_due=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_results")]
    operations = [migrations.RunPython(mark_finished_games, migrations.RunPython.noop)]
