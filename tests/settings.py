"""The real settings, with a data folder of their own so that tests never touch a site's."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="soldle-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith(("SOLDLE_", "EMAIL_URL"))]:
    del os.environ[_name]
os.environ["SOLDLE_DATA_DIR"] = _data
# Playwright keeps an event loop running in the tests' thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from soldle.settings import *  # noqa: E402, F403
from soldle.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or every test client would first list all the static files.
WHITENOISE_AUTOREFRESH = True
# A live server's threads would leave their connections open.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads share an in-memory database through a single connection.
    DATABASES["default"]["NAME"] = f"{_data}/database/test.sqlite3"
    # It is thrown away, so it need not survive a power cut. The fault tests use the real settings.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
# Tests share a clock and player ids, and so would share their counts in Redis. Those that are about
# limits turn them on.
SOLDLE_GUESSES_PER_MINUTE = SOLDLE_GUESTS_PER_HOUR = SOLDLE_CREATIONS_PER_HOUR = 0
SOLDLE_REPORTS_PER_HOUR = SOLDLE_WRONG_CODES = SOLDLE_DIGEST_TESTS_PER_HOUR = 0
