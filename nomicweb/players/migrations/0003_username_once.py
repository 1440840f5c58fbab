from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0002_username_key")]

    operations = [
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=("username_key", "namesake"), name="username_once")
        ),
    ]
