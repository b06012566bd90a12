"""Hands these models over to `calendars`. The database does not change."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("calendars", "0001_initial"),
        ("healing", "0001_initial"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel(
                    name="CampaignCalendar",
                ),
            ]
        )
    ]
