from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class SoldleConfig(AppConfig):
    name = "soldle"

    def ready(self) -> None:
        autodiscover_modules("jobs")
        import_module("soldle.backups.daily")  # last, so that no other job waits for it
