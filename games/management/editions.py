from django.core.management import CommandError

from games.models import Edition


def find_edition(slug: str) -> Edition:
    editions = {each.slug: each for each in Edition.objects.select_related("word_list")}
    if slug not in editions:
        raise CommandError(f"There is no edition {slug!r}. Try: {', '.join(editions)}.")
    return editions[slug]
