from nomicweb.ops.owner import first_password
from nomicweb.players.models import User


def test_the_first_password_is_shown_until_it_is_changed(db, tmp_path):
    password = first_password(tmp_path)
    owner = User.objects.get(is_superuser=True)
    assert owner.check_password(password)
    assert first_password(tmp_path) == password
    owner.set_password("something else entirely")
    owner.save()
    assert first_password(tmp_path) is None


def test_no_two_sites_share_a_first_password(db, tmp_path):
    first = first_password(tmp_path)
    User.objects.all().delete()
    assert first_password(tmp_path) != first


def test_a_site_that_has_accounts_is_given_no_owner(db, tmp_path):
    User.objects.create_user("ada")
    assert first_password(tmp_path) is None
    assert User.objects.count() == 1
