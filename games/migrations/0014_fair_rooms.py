import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_winners_ties"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="overtime",
            field=models.DurationField(
                default=datetime.timedelta(seconds=1),
                help_text="How long after its end the queued guesses are waited for.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="in_result",
            field=models.BooleanField(
                help_text="Whether the finished match ranks it. If null, it does while it plays.",
                null=True,
            ),
        ),
    ]
