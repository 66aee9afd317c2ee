"""The site's VAPID key, which proves to push services that a message comes from this site."""

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import urlsafe_base64_encode

from games.reminders.models import PushKey


def private_pem() -> bytes:
    """Return the private key, making it on first use. Servers that race get the same one."""
    key, _ = PushKey.objects.get_or_create(pk=1, defaults={"private_pem": _generate})
    return key.private_pem.encode()


def public_key() -> str:
    """Return the public key, encoded for the browser's `PushManager.subscribe`."""
    key = serialization.load_pem_private_key(private_pem(), password=None).public_key()
    return urlsafe_base64_encode(
        key.public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    )


def _generate() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()
