import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_waiting_actions"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="has_webhook",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="token",
            name="campaign",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tokens",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="token",
            name="read_only",
            field=models.BooleanField(default=False),
        ),
    ]
