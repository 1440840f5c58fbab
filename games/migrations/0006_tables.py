import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_render_press'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='SiteSettings',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('players_start_games', models.BooleanField(default=True, help_text='Games already started play on either way.', verbose_name='Players may start games')),
                ('open_games_each', models.PositiveSmallIntegerField(default=10, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)], verbose_name='Unfinished games that one player may have started')),
            ],
            options={
                'verbose_name_plural': 'site settings',
            },
        ),
        migrations.AddField(
            model_name='game',
            name='host',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='games_hosted', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='game',
            name='is_unlisted',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='game',
            name='private_letters',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='game',
            name='rematch_of',
            field=models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='rematch', to='games.game'),
        ),
        migrations.AddField(
            model_name='game',
            name='request_key',
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name='game',
            name='run_by_players',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='game',
            name='table_talk',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='message',
            name='is_hidden',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='message',
            name='recipient',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='letters_received', to='games.occupant'),
        ),
        migrations.AddField(
            model_name='occupant',
            name='muted',
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name='message',
            name='channel',
            field=models.CharField(choices=[('to-gm', 'To Gm'), ('from-gm', 'From Gm'), ('team', 'Team'), ('table', 'Table'), ('letter', 'Letter')], max_length=10),
        ),
        migrations.CreateModel(
            name='Ballot',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('question', models.CharField(choices=[('pause', 'Pause'), ('resume', 'Resume'), ('more-time', 'More Time'), ('take-back', 'Take Back'), ('replace', 'Replace'), ('admit', 'Admit'), ('draw', 'Draw')], max_length=10)),
                ('subject', models.CharField(blank=True, max_length=40)),
                ('text', models.TextField()),
                ('rule', models.CharField(choices=[('everyone', 'It needs everyone’s yes.'), ('majority', 'It needs more for than against.'), ('half', 'It needs as many for as against.')], max_length=10)),
                ('status', models.CharField(choices=[('open', 'Open'), ('passed', 'Passed'), ('failed', 'Failed'), ('lapsed', 'Lapsed')], default='open', max_length=10)),
                ('opened_at', models.DateTimeField()),
                ('closes_at', models.DateTimeField()),
                ('counted_at', models.DateTimeField()),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='ballots', to='games.game')),
                ('proposer', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.occupant')),
                ('turn', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.turn')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Complaint',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField()),
                ('settled_at', models.DateTimeField(null=True)),
                ('message', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='complaint', to='games.message')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Vote',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_yes', models.BooleanField(null=True)),
                ('ballot', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='votes', to='games.ballot')),
                ('voter', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='votes', to='games.occupant')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AddIndex(
            model_name='ballot',
            index=models.Index(condition=models.Q(('status', 'open')), fields=['closes_at'], name='ballot_open'),
        ),
        migrations.AddConstraint(
            model_name='vote',
            constraint=models.UniqueConstraint(fields=('ballot', 'voter'), name='vote_once'),
        ),
    ]
