from django.db import migrations


def trust(apps, schema_editor):
    """No address could be confirmed before, and all were written to. That goes on."""
    rows = apps.get_model("account", "EmailAddress").objects.using(schema_editor.connection.alias)
    seen = set(rows.filter(verified=True).values_list("email", flat=True))
    for pk, email in list(rows.filter(verified=False).order_by("pk").values_list("pk", "email")):
        if email in seen:
            # Only one account may have it verified, and an address with no row is written to as well.
            rows.filter(pk=pk).delete()
        else:
            rows.filter(pk=pk).update(verified=True)
        seen.add(email)


class Migration(migrations.Migration):
    dependencies = [("players", "0006_mail"), ("account", "0009_emailaddress_unique_primary_email")]
    operations = [migrations.RunPython(trust, migrations.RunPython.noop)]
