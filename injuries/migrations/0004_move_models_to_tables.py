"""Hands these models over to `tables`. The database does not change."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0001_initial"),
        ("injuries", "0003_fill_features_and_sizes"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveField(
                    model_name="tablesmark",
                    name="campaign",
                ),
                migrations.RemoveField(
                    model_name="tableversion",
                    name="table",
                ),
                migrations.RemoveField(
                    model_name="woundtable",
                    name="campaign",
                ),
                migrations.DeleteModel(
                    name="TablePick",
                ),
                migrations.DeleteModel(
                    name="TablesMark",
                ),
                migrations.DeleteModel(
                    name="TableVersion",
                ),
                migrations.DeleteModel(
                    name="WoundTable",
                ),
            ]
        )
    ]
