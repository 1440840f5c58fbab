from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0003_fill_in_1_1")]

    operations = [
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=("username_key", "namesake"), name="username_once")
        ),
    ]
