"""Runs a command in Woundbook's environment, installing uv and everything else first if need be.

python3 run.py woundbook
python3 run.py pytest
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOOLS = HERE / ".tools"


def find_uv() -> str | None:
    return shutil.which("uv", path=os.pathsep.join([str(TOOLS / "bin"), str(TOOLS / "Scripts")]))


def main(words: list[str]) -> int:
    if not words:
        sys.exit(__doc__)
    if not find_uv():
        # A folder of its own, because a system's Python may forbid installing into it.
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--target", TOOLS, "uv>=0.9"], check=True
        )
    # Playing needs none of the test tools, which are most of the download.
    groups = ["--no-dev"] if words[0] == "woundbook" else []
    command = [str(find_uv()), "run", "--project", str(HERE), *groups, *words]
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
