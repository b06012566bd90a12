"""Installs Woundbook from a wheel and from a git URL, and runs the main job with each from outside the checkout.

python3 run.py python tests/installs.py
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests.processes import Installation  # noqa: E402


def uv(*words):
    subprocess.run([os.environ["UV"], "--quiet", *map(str, words)], cwd=ROOT, check=True)


def run_the_main_job(folder, source):
    uv("venv", folder / "venv", "--python", sys.executable)
    uv("pip", "install", "--python", folder / "venv", source)
    with Installation(folder, [folder / "venv" / "bin" / "woundbook"]) as installation:
        server = installation.serve()
        server.token = installation.token()
        path, [ada] = server.campaign("severity", "Ada")
        hit = {
            "type": "injury",
            "character": ada,
            "rolls": [{"character": ada, "purpose": "injury", "total": 8}],
        }
        server.ok("POST", f"{path}/actions", hit)
        link = urlsplit(
            server.ok("POST", f"{path}/players", {"name": "Pat", "characters": [ada]})["url"]
        ).path
        setup = urlsplit(re.search(r"\S+/join/\S+", server.log.read_text())[0]).path
        pages = [server.ok("GET", page) for page in (link, setup, "/rules/", "/api/docs")]
        assert "Light wound" in pages[0]
        for asset in set(re.findall(r'"(/static/[^"]+\.(?:css|js|svg))"', "".join(pages))):
            assert server.ok("GET", asset)
        state = server.ok("POST", f"{path}/actions", {"type": "advance", "unit": "week", "count": 2})["state"]
        assert state["characters"][0]["wounds"] == []


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        uv("build", "--wheel", "--out-dir", scratch)
        run_the_main_job(Path(scratch, "wheel"), next(Path(scratch).glob("*.whl")))
        run_the_main_job(Path(scratch, "git"), f"git+{ROOT.as_uri()}")
    print("2 passed, 0 failed")
