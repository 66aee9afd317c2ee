from typing import Any

from django.core.management import BaseCommand

from games import housekeeping, standings


class Command(BaseCommand):
    help = "Do Celery's chores once: deal the coming days, clear out, and add up leagues."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        housekeeping.deal_days()
        housekeeping.clear_out()
        standings.settle_all()
