"""Takes these models over from `healing`. The database does not change."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("healing", "0001_initial"),
        ("campaigns", "0002_partial_campaigns_and_used_links"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="CampaignCalendar",
                    fields=[
                        (
                            "campaign",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="calendar",
                                serialize=False,
                                to="campaigns.campaign",
                            ),
                        ),
                        ("name", models.CharField(max_length=100)),
                        ("reckoning", models.TextField()),
                        ("typed", models.TextField(blank=True)),
                    ],
                    options={
                        "db_table": "healing_campaigncalendar",
                    },
                ),
            ]
        )
    ]
