import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_former_usernames"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerGuest",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        help_text="The guest's id as a Player.", primary_key=True, serialize=False
                    ),
                ),
                ("ended_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        help_text="Who has its games now. Null if they were deleted.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="former_guests",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
