from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0007_death"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="requests_made",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="role",
            field=models.CharField(
                choices=[
                    ("watch", "Only watches"),
                    (
                        "take_part",
                        "Takes part: rolls their dice, and asks you for hits, healing and first aid",
                    ),
                    ("trusted", "Is trusted: takes part, and what they ask for applies at once"),
                ],
                default="watch",
                max_length=9,
            ),
        ),
    ]
