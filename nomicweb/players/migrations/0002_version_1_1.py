import nomicweb.players.models
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
        ('players', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='user',
            name='is_editor',
            field=models.BooleanField(default=False, help_text='An editor edits the zine and keeps its calendar, and is always a GM.', verbose_name='Editor'),
        ),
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
        migrations.AddField(
            model_name='user',
            name='namesake',
            field=models.PositiveSmallIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name='user',
            name='postal_address',
            field=models.EmailField(blank=True, db_index=True, editable=False, max_length=254),
        ),
        migrations.AddField(
            model_name='user',
            name='username_key',
            field=models.TextField(default='', editable=False),
        ),
    ]
