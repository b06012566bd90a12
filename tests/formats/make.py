"""Makes the kept files anew. Once a release has written a format, its files must stay as they are.

python3 run.py python -m tests.formats.make
"""

import os
import tempfile

from tests.formats import BACKUP, CAMPAIGN, KEPT, TABLE


def make():
    from config import database
    from config.backups.saving import back_up

    database.prepare()
    from injuries.tables import files
    from play.transfer import reading
    from play.transfer.download import download
    from play.transfer.upload import upload
    from tests.factories import UserFactory
    from tests.formats.story import furnished
    from tests.injuries.desks import bookcase_of

    gm = UserFactory(username="gm")
    game = furnished(gm, "charts")
    KEPT.mkdir(exist_ok=True)
    CAMPAIGN.write_bytes(download(game.campaign.id) + b"\n")
    bookcase = bookcase_of(game)
    TABLE.write_text(files.written(bookcase, bookcase.shelf().find("Fire"), "json"), encoding="utf-8")
    upload(UserFactory(username="guest"), reading.read(CAMPAIGN.read_bytes()))
    furnished(gm, "severity")
    back_up(BACKUP, replace=True)
    BACKUP.chmod(0o644)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"WOUNDBOOK_DATA": data, "DJANGO_SETTINGS_MODULE": "config.settings"}
        make()
