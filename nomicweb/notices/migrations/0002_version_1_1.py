import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('notices', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='notice',
            name='enclosure',
            field=models.TextField(blank=True, help_text='A reference to a text that follows the body.'),
        ),
        migrations.AddField(
            model_name='notice',
            name='headers',
            field=models.JSONField(blank=True, default=dict, help_text='Further headers for its letter.'),
        ),
        migrations.AddField(
            model_name='notice',
            name='is_live',
            field=models.BooleanField(default=False, help_text='Whether its topic moves too fast for mail.'),
        ),
        migrations.AddField(
            model_name='notice',
            name='key',
            field=models.CharField(blank=True, help_text='No two letters have the same key.', max_length=100),
        ),
        migrations.AddField(
            model_name='notice',
            name='postscript',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='notice',
            name='priority',
            field=models.PositiveSmallIntegerField(choices=[(0, 'Urgent'), (1, 'Usual'), (2, 'Bulk')], default=1),
        ),
        migrations.AddField(
            model_name='notice',
            name='reply_key',
            field=models.CharField(blank=True, help_text='What a reply to it would answer.', max_length=40),
        ),
        migrations.AddField(
            model_name='notice',
            name='topic',
            field=models.CharField(blank=True, help_text='What it is about, such as game:12.', max_length=30),
        ),
        migrations.AlterField(
            model_name='notice',
            name='kind',
            field=models.CharField(choices=[('gamestart', 'Gamestarts'), ('your_turn', 'Your turn to play'), ('receipt', 'Receipts for orders'), ('reminder', 'Reminders when no order is on file'), ('deadline_moved', 'Moved deadlines'), ('report', 'Turn reports'), ('order_trouble', 'Trouble with an order on file'), ('game_over', 'The end of a game'), ('message', 'Messages from a GM or a player'), ('talk', 'Table talk, when it starts up'), ('ballot', 'Votes at your table or club'), ('club', 'News of your clubs'), ('seat', 'Standby offers and admissions'), ('gm', 'Games that need you as GM'), ('chat', 'Trouble with a chat channel that you added'), ('account', 'Account mail'), ('answer', 'Answers to your mail'), ('bounce', 'Trouble with your address'), ('letter', 'Letters to an address with no account')], max_length=16),
        ),
        migrations.AlterField(
            model_name='notice',
            name='user',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='notices', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddIndex(
            model_name='notice',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['priority', 'due_at', 'id'], name='notice_sending'),
        ),
        migrations.AddIndex(
            model_name='notice',
            index=models.Index(condition=models.Q(('error', ''), _negated=True), fields=['id'], name='notice_failed'),
        ),
        migrations.AddConstraint(
            model_name='notice',
            constraint=models.UniqueConstraint(condition=models.Q(('key', ''), _negated=True), fields=('key',), name='notice_once'),
        ),
        migrations.CreateModel(
            name='ChatHook',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('topic', models.CharField(db_index=True, max_length=30)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='chat_hooks', to=settings.AUTH_USER_MODEL)),
                ('path', models.TextField(help_text='The page on which it is managed.')),
                ('service', models.CharField(choices=[('discord', 'Discord'), ('slack', 'Slack'), ('telegram', 'Telegram'), ('matrix', 'Matrix'), ('ntfy', 'ntfy')], max_length=10)),
                ('address', models.CharField(max_length=500)),
                ('room', models.CharField(blank=True, max_length=255)),
                ('token', models.CharField(blank=True, max_length=500)),
                ('is_on', models.BooleanField(default=True)),
                ('failures', models.PositiveSmallIntegerField(default=0)),
                ('retry_at', models.DateTimeField(null=True)),
                ('outcome', models.CharField(blank=True, help_text='Of the latest try.', max_length=200)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Device',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='devices', to=settings.AUTH_USER_MODEL)),
                ('endpoint', models.CharField(max_length=2000, unique=True)),
                ('p256dh', models.CharField(max_length=100)),
                ('auth', models.CharField(max_length=30)),
            ],
        ),
        migrations.CreateModel(
            name='PausedAddress',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('address', models.CharField(help_text='In lower case.', max_length=254, unique=True)),
                ('paused_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='PushKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('pem', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='ChatPost',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('hook', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='posts', to='notices.chathook')),
                ('text', models.TextField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Push',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('device', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pushes', to='notices.device')),
                ('notice', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='notices.notice')),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
    ]
