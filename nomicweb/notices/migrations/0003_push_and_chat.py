import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('notices', '0002_enclosures'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='PushKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('pem', models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name='notice',
            name='is_live',
            field=models.BooleanField(default=False, help_text='Whether its topic moves too fast for mail.'),
        ),
        migrations.AddField(
            model_name='notice',
            name='topic',
            field=models.CharField(blank=True, help_text='What it is about, such as game:12.', max_length=30),
        ),
        migrations.AlterField(
            model_name='notice',
            name='kind',
            field=models.CharField(choices=[('gamestart', 'Gamestarts'), ('your_turn', 'Your turn to play'), ('receipt', 'Receipts for orders'), ('reminder', 'Reminders when no order is on file'), ('deadline_moved', 'Moved deadlines'), ('report', 'Turn reports'), ('order_trouble', 'Trouble with an order on file'), ('game_over', 'The end of a game'), ('message', 'Messages from a GM or a player'), ('talk', 'Table talk, when it starts up'), ('ballot', 'Votes at your table'), ('seat', 'Standby offers and admissions'), ('gm', 'Games that need you as GM'), ('chat', 'Trouble with a chat channel that you added'), ('account', 'Account mail')], max_length=16),
        ),
        migrations.CreateModel(
            name='ChatHook',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('topic', models.CharField(db_index=True, max_length=30)),
                ('path', models.TextField(help_text='The page on which it is managed.')),
                ('service', models.CharField(choices=[('discord', 'Discord'), ('slack', 'Slack'), ('telegram', 'Telegram'), ('matrix', 'Matrix'), ('ntfy', 'ntfy')], max_length=10)),
                ('address', models.CharField(max_length=500)),
                ('room', models.CharField(blank=True, max_length=255)),
                ('token', models.CharField(blank=True, max_length=500)),
                ('is_on', models.BooleanField(default=True)),
                ('failures', models.PositiveSmallIntegerField(default=0)),
                ('retry_at', models.DateTimeField(null=True)),
                ('outcome', models.CharField(blank=True, help_text='Of the latest try.', max_length=200)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='chat_hooks', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='ChatPost',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('hook', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='posts', to='notices.chathook')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Device',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('endpoint', models.CharField(max_length=2000, unique=True)),
                ('p256dh', models.CharField(max_length=100)),
                ('auth', models.CharField(max_length=30)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='devices', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Push',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('device', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pushes', to='notices.device')),
                ('notice', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='notices.notice')),
            ],
        ),
    ]
