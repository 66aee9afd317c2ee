"""The site's key, by which push services know that a message is from the site subscribed to."""

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import urlsafe_base64_encode

from games.reminders.models import PushKey


def private_pem() -> bytes:
    """Made on first use. Of nodes that race to make it, all get the one that was stored."""
    key, _ = PushKey.objects.get_or_create(pk=1, defaults={"private_pem": _generate})
    return key.private_pem.encode()


def public_key() -> str:
    """As `PushManager.subscribe` takes it."""
    key = serialization.load_pem_private_key(private_pem(), password=None).public_key()
    return urlsafe_base64_encode(
        key.public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    )


def _generate() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()
