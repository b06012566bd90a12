import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("journal", "0005_who_asked_and_rolled")]

    operations = [
        migrations.CreateModel(
            name="RevisionSnapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "revision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshot",
                        to="journal.revision",
                    ),
                ),
            ],
        ),
        migrations.RunSQL(
            'INSERT INTO journal_revisionsnapshot (revision_id, "text") '
            'SELECT id, "before" FROM journal_revision ORDER BY id',
            'UPDATE journal_revision SET "before" = '
            '(SELECT "text" FROM journal_revisionsnapshot WHERE revision_id = journal_revision.id)',
        ),
        # The default lets this be reversed, and changes nothing in the database.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("revision", "before", models.TextField(default=""))]
        ),
        migrations.RemoveField("revision", "before"),
    ]
