from django.contrib.auth.management.commands import createsuperuser
from django.core.management import CommandParser


class Command(createsuperuser.Command):
    """Django's command, but asking for no email address. `--email` still takes one."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(email="")
