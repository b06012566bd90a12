from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0004_bookmarks"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="asked_by",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="entry",
            name="rolled_by",
            field=models.JSONField(default=list),
        ),
    ]
