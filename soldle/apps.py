from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class SoldleConfig(AppConfig):
    name = "soldle"

    def ready(self) -> None:
        autodiscover_modules("jobs")
