from django.db import migrations, models

import campaigns.secrets


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_partial_campaigns_and_used_links")]

    # Only the field is renamed. Its column is still "mark".
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("campaign", "mark", "cache_key"),
                migrations.AlterField(
                    "campaign",
                    "cache_key",
                    models.CharField(
                        db_column="mark", default=campaigns.secrets.new_id, editable=False, max_length=12
                    ),
                ),
            ]
        )
    ]
