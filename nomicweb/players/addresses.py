"""Whether an account's address may be written to.

allauth keeps an unverified row for an address until its link is followed. One with no row was typed by the
site's owner, as `createsuperuser` asks, and counts as confirmed.
"""

from collections.abc import Iterable

from allauth.account.models import EmailAddress

from nomicweb.players.models import User


def unconfirmed_among(users: Iterable[User]) -> set[int]:
    """The ids of those whose present address has yet to be confirmed."""
    addresses = {user.pk: user.email.lower() for user in users}
    rows = EmailAddress.objects.filter(user__in=addresses, verified=False).values_list("user", "email")
    return {pk for pk, email in rows if addresses[pk] == email.lower()}


def confirmed_address(user: User) -> str:
    """Empty if they have none, or their account is closed or barred."""
    return user.mail_address if user.is_active and not unconfirmed_among([user]) else ""


def awaiting_confirmation(user: User) -> EmailAddress | None:
    """Their present address, or the one that they are changing to."""
    return EmailAddress.objects.get_new(user)
