import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_fill_in_corrections")]

    operations = [
        migrations.AddField("order", "key", models.CharField(blank=True, max_length=64)),
        migrations.AddField("press", "html", models.TextField(default="")),
        migrations.AlterField(
            "seed",
            "game",
            models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"),
        ),
    ]
