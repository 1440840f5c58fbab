import gzip
import html
import re

import pytest
from django.utils.html import strip_tags

from network.actions import import_network
from network.models import Network
from network.queries import PublishedNetwork
from tests.network import toytown

pytestmark = pytest.mark.django_db
STATIONS = "/map/london-1999/1/stations/"


def read(response):
    return " ".join(html.unescape(strip_tags(response.text)).split())


def test_the_map_links_to_every_station_in_two_queries(client, django_assert_max_num_queries):
    with django_assert_max_num_queries(2):
        page = client.get("/map/").text
    assert len(set(re.findall(f'href="{STATIONS}([^"]+)/"', page))) == 297
    assert Network.objects.default().diagram_url in page


def test_a_station_page_gives_the_diagram_in_words(client):
    page = read(client.get(f"{STATIONS}bank/"))
    assert "An interchange in zone 1, 6 hops from Mornington Crescent" in page
    assert "Central (CN) Next to Liverpool Street and St. Paul's." in page
    assert "Walk to Monument." in page
    assert "a Current of 20: Angel, Knightsbridge or Marble Arch." in page


def test_a_junction_says_which_branches_do_not_connect(client):
    page = read(client.get(f"{STATIONS}camden-town/"))
    assert re.findall("No through run between (.*?):", page) == [
        "Chalk Farm and Kentish Town",
        "Euston and Mornington Crescent",
    ]


@pytest.mark.parametrize("url", [f"{STATIONS}?q=King’s+X", "/map/london-1999/stations/KX/"])
def test_any_spelling_leads_to_the_station(client, url):
    assert client.get(url).url == f"{STATIONS}kings-cross-st-pancras/"


def test_a_doubtful_name_gets_a_choice_and_is_kept(client):
    response = client.get(STATIONS, {"q": "edgware rd"})
    assert "any of these. Edgware Road (Bakerloo)Edgware Road (Circle)" in read(response)
    assert 'value="edgware rd"' in response.text
    response = client.get(f"{STATIONS}picadilly/")
    assert (response.status_code, "Piccadilly Circus" in response.text) == (404, True)


@pytest.mark.parametrize("path", ["lyon/", "london-1999/9/", f"london-1999/{'9' * 30}/", "%00/"])
def test_an_unknown_network_is_not_found(client, path):
    assert client.get(f"/map/{path}").status_code == 404


def test_other_networks_and_old_versions_can_be_reached(client):
    old = import_network(toytown.files()).network
    import_network(toytown.files(("stations.csv", "Zoo,3", "Zoo,4")))
    assert 'href="/map/toytown/"' in client.get("/map/").text
    assert "New games use version 2" in read(client.get(old.get_absolute_url()))
    assert "A terminus in zone 3" in read(client.get(old.station_url("Zoo")))
    assert "A terminus in zone 4" in read(client.get("/map/toytown/stations/zoo/"))


@pytest.mark.parametrize("name", ["<i>Zoo & Co", "Сокол/Йошкар-Ола", "東京", "कोमल नगर", "3rd Av."])
def test_any_imported_name_has_a_page_and_stays_text(client, name):
    network = import_network(toytown.everywhere("Zoo", name)).network
    assert f"<h1>{html.escape(name)}</h1>" in client.get(network.station_url(name)).text
    assert f'href="{network.station_url(name)}"' in client.get(network.get_absolute_url()).text


def test_the_diagram_is_compressed_and_cached_for_good(client):
    url = Network.objects.default().diagram_url
    plain, packed = client.get(url), client.get(url, headers={"Accept-Encoding": "gzip, br"})
    assert b"Mornington" in plain.content
    assert gzip.decompress(packed.content) == plain.content
    assert len(packed.content) < 40_000
    assert packed["Cache-Control"] == "public, max-age=31536000, immutable"
    assert (packed["Content-Encoding"], packed["Vary"]) == ("gzip", "Accept-Encoding")


def test_the_diagrams_address_follows_its_content(client):
    first = import_network(toytown.files()).network
    second = import_network(toytown.files(("positions.csv", "Zoo,6,-2", "Zoo,8,-4"))).network
    stale = second.diagram_url.replace(second.diagram.digest, first.diagram.digest)
    assert client.get(stale).url == second.diagram_url != stale


def test_an_address_without_vowel_signs_still_leads_to_the_station(client):
    network = import_network(toytown.everywhere("Zoo", "कोमल नगर")).network
    assert client.get("/map/toytown/1/stations/क-मल-नगर/").url == network.station_url("कोमल नगर")


@pytest.mark.parametrize("url", ["/map/", f"{STATIONS}bank/", f"{STATIONS}?q=edgware+rd"])
def test_a_page_is_given_no_database_row(client, url):
    assert isinstance(client.get(url).context["network"], PublishedNetwork)
