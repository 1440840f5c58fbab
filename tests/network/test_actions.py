from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from network.actions import import_network
from network.models import Network
from tests.network import toytown


def test_the_same_import_sent_four_times_at_once_adds_one_version(postgres):
    together = Barrier(4)

    def send(_):
        connection.ensure_connection()
        together.wait()
        try:
            return import_network(toytown.files()).is_new
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(send, range(4))) == [False, False, False, True]
    toy = Network.objects.get(name="Toytown")
    assert (toy.stations.count(), toy.layout.positions[2].y) == (6, -2.5)
