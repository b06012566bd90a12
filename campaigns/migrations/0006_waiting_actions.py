from django.db import migrations, models

import campaigns.secrets


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_first_night"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="players_roll",
            field=models.BooleanField(
                default=False,
                help_text="An action waits for the rolls of the players who take part, which they make on their phones.",
                verbose_name="players roll their own dice",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="waiting_key",
            field=models.CharField(default=campaigns.secrets.new_id, editable=False, max_length=12),
        ),
    ]
