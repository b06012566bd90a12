"""The product's own settings, with a throwaway data folder. DATABASE_URL selects Postgres, as it does there."""

import atexit
import os
import shutil
import tempfile

FOLDER = os.environ["WOUNDBOOK_DATA"] = tempfile.mkdtemp(prefix="woundbook-tests-")
atexit.register(shutil.rmtree, FOLDER, ignore_errors=True)
for name in ("WOUNDBOOK_URL", "WOUNDBOOK_DEBUG", "WOUNDBOOK_WEBHOOK_HOSTS"):
    os.environ.pop(name, None)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Scanning the static files again for every test client is slow.
WHITENOISE_AUTOREFRESH = True

# A file, not memory, so that the server's threads use it as they do in earnest.
on_postgres = "DATABASE_URL" in os.environ
DATABASES["default"]["TEST"] = {
    "NAME": f"test_woundbook_{os.getpid()}" if on_postgres else f"{FOLDER}/test.sqlite3"
}
if not on_postgres:
    # A throwaway database need not wait for the disk. The tests' server processes still do.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
