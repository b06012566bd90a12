"""Makes the kept files of the present format. Once a release has written a format, its files must stay as they are.

python3 run.py python -m tests.formats.make
"""

import os
import tempfile

from tests.formats import FOLDERS

KEPT = FOLDERS[-1]
BACKUP, CAMPAIGN, TABLE = KEPT / "backup.woundbook", KEPT / "campaign.json", KEPT / "table.json"


def make():
    from django.core.management import call_command

    from server import database

    database.prepare()
    from play.samples import make_sample
    from tables import export
    from tests.factories import UserFactory
    from tests.formats.story import furnished
    from tests.tables.helpers import table_scope_of
    from transfer import reading
    from transfer.download import download
    from transfer.upload import upload

    gm = UserFactory(username="gm")
    game = furnished(gm, "charts")
    KEPT.mkdir(exist_ok=True)
    CAMPAIGN.write_bytes(download(game.campaign.id) + b"\n")
    table_scope = table_scope_of(game)
    TABLE.write_text(
        export.as_file(table_scope, table_scope.table_set().find("Fire"), "json"), encoding="utf-8"
    )
    upload(UserFactory(username="guest"), reading.read(CAMPAIGN.read_bytes()))
    furnished(gm, "severity")
    make_sample(gm, "fifth")
    call_command("backup", BACKUP, force=True)
    BACKUP.chmod(0o644)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"WOUNDBOOK_DATA": data, "DJANGO_SETTINGS_MODULE": "config.settings"}
        make()
