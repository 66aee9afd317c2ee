from typing import Any

from django.db import migrations, models

BUNDLED = {
    "en": ["classic", "duo", "quad", "adversary", "long"],
    "fr": ["fr", "fr-long"],
    "es": ["es"],
    "pt": ["pt"],
    "he": ["he"],
    "ja": ["ja"],
    "countries": ["places"],
}
"""The editions that earlier releases came with, by their list."""


def mark_bundled(apps: Any, schema_editor: Any) -> None:
    """One that an admin has given another list or address is the site's own."""
    editions = apps.get_model("games", "Edition").objects.using(schema_editor.connection.alias)
    for word_list, slugs in BUNDLED.items():
        editions.filter(word_list__slug=word_list, slug__in=slugs).update(is_bundled=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0016_longer_words")]

    operations = [
        migrations.AddField(
            model_name="edition",
            name="is_bundled",
            field=models.BooleanField(
                db_default=False, default=False, editable=False, help_text="It came with Soldle."
            ),
        ),
        migrations.AddField(
            model_name="site",
            name="only_own_editions",
            field=models.BooleanField(
                db_default=False, default=False, verbose_name="only my editions"
            ),
        ),
        migrations.RunPython(mark_bundled, migrations.RunPython.noop),
    ]
