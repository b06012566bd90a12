import django.db.models.deletion
from django.db import migrations, models

import campaigns.secrets


class Migration(migrations.Migration):
    dependencies = [
        ("injuries", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="woundtable",
            name="draft_bytes",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="woundtable",
            name="features",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="woundtable",
            name="published_bytes",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="TablesMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mark", models.CharField(default=campaigns.secrets.new_id, max_length=12)),
                (
                    "campaign",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
    ]
