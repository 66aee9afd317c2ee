"""The real settings, with one more route."""

from soldle.settings import *  # noqa: F403

ROOT_URLCONF = "tools.bench.floor"
