from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('notices', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='notice',
            name='enclosure',
            field=models.TextField(blank=True, help_text='A reference to a text that follows the body.'),
        ),
        migrations.AddField(
            model_name='notice',
            name='postscript',
            field=models.TextField(blank=True),
        ),
    ]
