from django.db import migrations

from games.core.markup import render


def render_press(apps, schema_editor):
    Press = apps.get_model("games", "Press")
    for pk, text in Press.objects.values_list("pk", "text").iterator():
        Press.objects.filter(pk=pk).update(html=render(text))


class Migration(migrations.Migration):
    dependencies = [("games", "0004_order_key_press_html")]

    operations = [migrations.RunPython(render_press, migrations.RunPython.noop)]
