import nomicweb.players.models
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('players', '0003_username_once'),
    ]

    operations = [
        migrations.AddField(
            model_name='user',
            name='is_guest',
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name='user',
            name='muted_push_kinds',
            field=models.JSONField(blank=True, default=nomicweb.players.models.unpushed_kinds, editable=False),
        ),
    ]
