"""Takes these models over from `injuries`. The database does not change."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.secrets


class Migration(migrations.Migration):
    dependencies = [
        ("injuries", "0003_fill_features_and_sizes"),
        ("campaigns", "0002_partial_campaigns_and_used_links"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="TableSetCacheKey",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "value",
                            models.CharField(
                                db_column="mark", default=campaigns.secrets.new_id, max_length=12
                            ),
                        ),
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
                    options={
                        "db_table": "injuries_tablesmark",
                    },
                ),
                migrations.CreateModel(
                    name="WoundTable",
                    fields=[
                        (
                            "key",
                            models.CharField(
                                default=campaigns.secrets.new_id,
                                editable=False,
                                max_length=12,
                                primary_key=True,
                                serialize=False,
                            ),
                        ),
                        ("version", models.PositiveIntegerField(default=0)),
                        ("retired", models.BooleanField(default=False)),
                        ("draft", models.TextField()),
                        ("revision", models.PositiveIntegerField(default=0)),
                        ("changed", models.BooleanField(default=True)),
                        ("name", models.CharField(max_length=100)),
                        ("role", models.CharField(max_length=10)),
                        ("dice", models.CharField(max_length=100)),
                        ("leads_to", models.JSONField(default=list)),
                        ("features", models.JSONField(default=list)),
                        ("draft_bytes", models.PositiveIntegerField(default=0)),
                        ("published_bytes", models.PositiveIntegerField(default=0)),
                        (
                            "campaign",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaigns.campaign",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "injuries_woundtable",
                    },
                ),
                migrations.CreateModel(
                    name="TableVersion",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("number", models.PositiveIntegerField()),
                        ("content", models.TextField()),
                        ("author", models.CharField(max_length=100)),
                        ("published", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "table",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="versions",
                                to="tables.woundtable",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "injuries_tableversion",
                    },
                ),
                migrations.CreateModel(
                    name="TablePick",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("key", models.CharField(max_length=12)),
                        ("usual_for", models.CharField(blank=True, max_length=10)),
                        (
                            "campaign",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaigns.campaign",
                            ),
                        ),
                        (
                            "table",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="tables.woundtable",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "injuries_tablepick",
                        "ordering": ["pk"],
                    },
                ),
                migrations.AddConstraint(
                    model_name="woundtable",
                    constraint=models.CheckConstraint(
                        condition=models.Q(("retired", False), ("version__gt", 0), _connector="OR"),
                        name="only_a_published_table_retires",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="tableversion",
                    constraint=models.UniqueConstraint(
                        fields=("table", "number"), name="one_version_to_a_number"
                    ),
                ),
                migrations.AddConstraint(
                    model_name="tablepick",
                    constraint=models.UniqueConstraint(
                        fields=("campaign", "key"), name="one_pick_of_a_table"
                    ),
                ),
                migrations.AddConstraint(
                    model_name="tablepick",
                    constraint=models.CheckConstraint(
                        condition=models.Q(("table", None), ("table", models.F("key")), _connector="OR"),
                        name="a_pick_has_one_key",
                    ),
                ),
            ]
        )
    ]
