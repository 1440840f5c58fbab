import io

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from network.actions import import_network
from network.graph import bundled
from network.graph.archive import read_zip, write_zip
from network.graph.files import read_files
from network.models import Network
from tests.network import toytown

pytestmark = pytest.mark.django_db
ADMIN = "/admin/network/network/"


def upload(client, *edits, **fields):
    archive = SimpleUploadedFile("toytown.zip", write_zip(dict(toytown.files(*edits))))
    return client.post(f"{ADMIN}add/", {"archive": archive, **fields}, follow=True)


def test_the_owner_imports_a_zip(admin_client):
    assert "Imported Toytown as version 1" in upload(admin_client).text
    assert Network.objects.get(name="Toytown").stations.count() == 6


def test_faults_are_listed_as_text_and_nothing_changes(admin_client):
    page = upload(admin_client, ("walkways.csv", "Zoo", "<b>Moon"), ("lines.csv", "#CC0000", "red")).text
    assert "walkways.csv, row 2: There is no station called “&lt;b&gt;Moon”" in page
    assert "lines.csv, row 2" in page
    assert not Network.objects.filter(bundled=False).exists()


def test_the_owner_exports_a_zip(admin_client):
    response = admin_client.get(f"{ADMIN}{Network.objects.default().pk}/export/")
    assert response["Content-Disposition"] == 'attachment; filename="london-1999-v1.zip"'
    assert read_files(read_zip("export", io.BytesIO(response.content)))[0] == bundled().data


def test_a_gm_may_not_import_or_export_whatever_their_permissions(client, django_user_model):
    gm = django_user_model.objects.create_user("gm", is_gm=True)
    gm.user_permissions.set(Permission.objects.all())
    client.force_login(gm)
    assert upload(client).status_code == 403
    assert client.get(f"{ADMIN}{Network.objects.default().pk}/export/").status_code == 403


def test_a_version_can_be_seen_but_not_edited(admin_client):
    url = f"{ADMIN}{Network.objects.default().pk}/change/"
    assert "Mornington Crescent" in admin_client.get(url).text
    assert admin_client.post(url, {"goal": "Oval"}).status_code == 403


def test_an_imported_network_can_be_deleted_but_not_the_bundled_one(admin_client):
    for network in (import_network(toytown.files()).network, Network.objects.default()):
        admin_client.post(f"{ADMIN}{network.pk}/delete/", {"post": "yes"})
    assert [network.name for network in Network.objects.all()] == ["London 1999", "Paris", "Sydney"]


def test_the_owner_names_an_encoding_and_is_told_of_it(admin_client):
    files = {name: text.replace("Zoo", "Věž").encode("cp1250") for name, text in toytown.FILES.items()}
    form = {"archive": SimpleUploadedFile("toytown.zip", write_zip(files)), "encoding": "Windows-1250"}
    assert "Stations.csv: Read as Windows-1250" in admin_client.post(f"{ADMIN}add/", form, follow=True).text
    assert "Věž" in Network.objects.get(name="Toytown").graph.stations


def test_an_unknown_encoding_is_refused_and_kept_in_the_form(admin_client):
    page = upload(admin_client, encoding="klingon").text
    assert "“klingon” is not known" in page
    assert 'value="klingon"' in page
