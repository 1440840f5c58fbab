from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.utils import timezone

from nomicweb.players.models import User, new_key
from nomicweb.players.zones import DEFAULT_ZONE


@transaction.atomic
def forget(user: User) -> None:
    """Empty an account of all that names a person. The row stays, since games refer to it."""
    EmailAddress.objects.filter(user=user).delete()
    LogEntry.objects.filter(content_type__model="user", object_id=str(user.pk)).delete()
    user.notices.all().delete()
    user.mail.all().delete()
    user.tokens.all().delete()
    user.devices.all().delete()
    user.chat_hooks.all().delete()
    # Nobody can sign up under a name with spaces, so this one is never taken.
    user.username = f"Former member {user.pk}"
    user.email = user.postal_address = user.first_name = user.last_name = ""
    user.time_zone, user.muted_kinds, user.calendar_key = DEFAULT_ZONE, [], new_key()
    user.is_active = user.is_gm = user.is_editor = False
    user.last_login, user.closed_at = None, timezone.now()
    user.set_unusable_password()
    user.save()
