import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.secrets


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0007_token_limits_and_webhook_flag"),
        ("characters", "0008_player_role"),
    ]

    operations = [
        migrations.CreateModel(
            name="WaitingAction",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=campaigns.secrets.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("requested", "Requested"),
                            ("accepted", "Accepted"),
                            ("landed", "Landed"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=9,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                ("accepted", models.DateTimeField(default=django.utils.timezone.now)),
                ("updates", models.PositiveIntegerField(default=0)),
                ("character", models.CharField(blank=True, max_length=12)),
                ("summary", models.TextField()),
                ("gm", models.CharField(blank=True, max_length=100)),
                ("was_changed", models.BooleanField(default=False)),
                ("action", models.JSONField()),
                ("typed_rolls", models.JSONField(default=list)),
                ("answers", models.JSONField(default=list)),
                (
                    "asks",
                    models.CharField(
                        choices=[("nobody", "Nobody"), ("players", "Players"), ("everyone", "Everyone")],
                        default="nobody",
                        max_length=8,
                    ),
                ),
                (
                    "seed",
                    models.CharField(default=campaigns.secrets.new_secret, editable=False, max_length=40),
                ),
                ("at", models.PositiveBigIntegerField(default=0)),
                ("entry", models.CharField(blank=True, max_length=12)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="waiting_actions",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="characters.player",
                    ),
                ),
            ],
            options={
                "ordering": ["created", "id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("player__isnull", False), models.Q(("gm", ""), _negated=True), _connector="OR"
                        ),
                        name="a_player_or_a_gm_wants_it",
                    )
                ],
            },
        ),
    ]
