from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='absence',
            name='moved_turn',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='heartbeat',
            name='busy_since',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='order',
            name='void',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='outage',
            name='game_id',
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='press',
            name='held_for',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='seat',
            name='waiting_faults',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='turn',
            name='deadline_before_outage',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='turn',
            name='is_correction',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='turn',
            name='updated_at',
            field=models.DateTimeField(null=True),
        ),
    ]
