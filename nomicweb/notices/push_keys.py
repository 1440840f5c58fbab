"""The keys of Web Push. Imported late: its libraries take 8 MB, and many sites have no devices."""

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from nomicweb.notices.models import PushKey


def site_key() -> Vapid:
    row = PushKey.objects.first() or PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem()})[0]
    key = Vapid.from_pem(row.pem.encode())
    key.conf["no-strict"] = True
    return key


def public_point() -> bytes:
    return bytes(site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def check_point(point: bytes) -> None:
    """Raises ValueError unless it is on P-256."""
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())
