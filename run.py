"""Runs a command in Woundbook's environment, installing uv and everything else first if need be.

python3 run.py woundbook    (on Windows: py run.py woundbook)
python3 run.py pytest
"""

# This file runs on Python 3.9. Woundbook needs a later one, which uv finds or downloads.
from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOOLS = HERE / ".tools"


def find_uv() -> str | None:
    """Returns the path of the uv that this script installed, if it has."""
    return shutil.which("uv", path=os.pathsep.join([str(TOOLS / "bin"), str(TOOLS / "Scripts")]))


def install_uv() -> None:
    # A folder of its own, because a system's Python may forbid installing into it. The Microsoft Store's
    # pip is set to `--user`, which cannot go with that. `--upgrade` replaces an interrupted install.
    options = ["--quiet", "--disable-pip-version-check", "--no-user", "--upgrade", "--target", str(TOOLS)]
    if subprocess.call([sys.executable, "-m", "pip", "install", *options, "uv>=0.9"]):
        sys.exit("Could not install uv. The first start needs pip and an internet connection.")


def main(words: list[str]) -> int:
    if not words:
        sys.exit(__doc__)
    if not find_uv():
        install_uv()
    # Playing needs none of the test tools, which are most of the download.
    groups = ["--no-dev"] if words[0] == "woundbook" else []
    command = [str(find_uv()), "run", "--project", str(HERE), *groups, *words]
    if os.name == "posix":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl-C reaches the command too, so this only has to wait for it to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped.")
