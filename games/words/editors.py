"""The ready-made group for people who look after words and editions, and not after users."""

from django.contrib.auth.models import Group, Permission
from django.db import transaction

from games.models import Edition, Report, Seed, Word, WordList

NAME = "Word editors"


@transaction.atomic
def create_group() -> None:
    """Create the group, but only once, so that an admin's changes to it last."""
    if Seed.objects.get_or_create(name="group:word-editors")[1]:
        models = [model._meta.model_name for model in (Edition, Report, Word, WordList)]
        permissions = Permission.objects.filter(
            content_type__app_label="games", content_type__model__in=models
        )
        Group.objects.get_or_create(name=NAME)[0].permissions.add(*permissions)
