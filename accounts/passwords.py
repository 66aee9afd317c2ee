from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at the cost that OWASP recommends.

    Django's default hasher takes ten times as long, and a class signing up together would hold
    every thread of the server for that time.
    """

    memory_cost = 19 * 1024  # KiB
    time_cost = 2
    parallelism = 1
