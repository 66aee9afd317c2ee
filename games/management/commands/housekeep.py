from typing import Any

from django.core.management import BaseCommand

from games import housekeeping


class Command(BaseCommand):
    help = "Do Celery's chores once: deal the coming days, and clear out what has expired."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        housekeeping.deal_days()
        housekeeping.clear_out()
