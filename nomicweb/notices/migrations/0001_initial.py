import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('gamestart', 'Gamestarts'), ('your_turn', 'Your turn to play'), ('receipt', 'Receipts for orders'), ('reminder', 'Reminders when no order is on file'), ('deadline_moved', 'Moved deadlines'), ('report', 'Turn reports'), ('order_trouble', 'Trouble with an order on file'), ('game_over', 'The end of a game'), ('message', 'Messages from a GM or a player'), ('seat', 'Standby offers and admissions'), ('gm', 'Games that need you as GM'), ('account', 'Account mail')], max_length=16)),
                ('subject', models.TextField()),
                ('body', models.TextField(blank=True)),
                ('path', models.TextField(blank=True, help_text='A link within the site.')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('read_at', models.DateTimeField(blank=True, null=True)),
                ('address', models.EmailField(blank=True, help_text="Where to mail it, if not to the account's address.", max_length=254)),
                ('due_at', models.DateTimeField(blank=True, default=django.utils.timezone.now, help_text='Empty once out of the outbox.', null=True, verbose_name='next try')),
                ('attempts', models.PositiveIntegerField(default=0)),
                ('sent_at', models.DateTimeField(blank=True, null=True)),
                ('error', models.CharField(blank=True, max_length=200)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='notices', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name_plural': 'outbox',
                'indexes': [models.Index(fields=['user', '-id'], name='notice_inbox'), models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='notice_outbox')],
            },
        ),
    ]
