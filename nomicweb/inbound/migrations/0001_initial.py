import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='MailboxState',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('read_at', models.DateTimeField(null=True)),
                ('failed_at', models.DateTimeField(null=True)),
                ('error', models.CharField(blank=True, max_length=200)),
                ('down_from', models.DateTimeField(null=True)),
                ('down_until', models.DateTimeField(null=True)),
                ('owner_told', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='IncomingMail',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('raw', models.BinaryField()),
                ('is_cut', models.BooleanField(default=False)),
                ('sender', models.CharField(max_length=254)),
                ('reply_key', models.CharField(blank=True, max_length=80)),
                ('signature', models.CharField(blank=True, max_length=16)),
                ('arrived_at', models.DateTimeField(db_index=True)),
                ('sent_at', models.DateTimeField()),
                ('status', models.CharField(choices=[('new', 'New'), ('read', 'Read'), ('ignored', 'Ignored'), ('unplaced', 'Waiting on the desk'), ('dismissed', 'Dismissed')], default='new', max_length=10)),
                ('reason', models.CharField(blank=True, choices=[('automatic', 'It was sent by a program.'), ('no-secret', 'It is not a reply to one of the site’s letters.'), ('wrong-sender', 'It answers a player’s letter, but did not come from their address.'), ('no-seat', 'It answers a letter about a seat that its reader no longer has.'), ('too-many', 'Its sender has written too often.'), ('unanswered', 'So many of this player’s replies came to nothing that no answer was sent.'), ('unreadable', 'It could not be read. The cause is in the server’s log.'), ('overtaken', 'It arrived in time, but its turn was played before it could be read.')], max_length=12)),
                ('topic', models.CharField(blank=True, max_length=30)),
                ('changes', models.JSONField(default=list)),
                ('is_answered', models.BooleanField(default=False)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='mail', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['arrived_at', 'id'],
                'indexes': [models.Index(fields=['status'], name='mail_status'), models.Index(fields=['sender', 'arrived_at'], name='mail_sender')],
            },
        ),
    ]
