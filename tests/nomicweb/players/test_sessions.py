import pytest

from nomicweb.players.sessions import SessionStore

pytestmark = pytest.mark.django_db


def test_a_session_is_read_until_it_expires(time_machine):
    time_machine.move_to("2027-01-06 12:00+00:00", tick=False)
    session = SessionStore()
    session["guest"] = "key"
    session.set_expiry(60)
    session.save()
    time_machine.shift(59)
    assert SessionStore(session.session_key).get("guest") == "key"
    time_machine.shift(2)
    assert SessionStore(session.session_key).get("guest") is None


def test_a_key_that_the_site_did_not_issue_is_not_taken_up():
    session = SessionStore("chosen-by-the-visitor")
    session["guest"] = "key"
    session.save()
    assert session.session_key not in (None, "chosen-by-the-visitor")
