"""The tiny site, without the password hashing that would be most of a timed sign-in."""

from tests.tiny_site import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
