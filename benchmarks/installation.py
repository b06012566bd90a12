"""A throwaway installation: its data folder, its database, and the processes that run on them."""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from benchmarks import proc

CLUSTER = os.environ.get("DATABASE_URL")
ROOT = Path(__file__).resolve().parent.parent
WOUNDBOOK = str(Path(sys.executable).with_name("woundbook"))
PATIENCE = 120


class Server(NamedTuple):
    process: subprocess.Popen
    port: int
    log: Path

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


class Finished(NamedTuple):
    ms: float
    peak_mib: float
    output: str


def in_cluster(sql: str, *values: object) -> list[tuple]:
    import psycopg

    with psycopg.connect(CLUSTER, autocommit=True) as connection:
        cursor = connection.execute(sql, values or None)
        return cursor.fetchall() if cursor.description else []


class Installation:
    def __init__(self, cleanup: ExitStack) -> None:
        self.cleanup = cleanup
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="woundbook-")))
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("DJANGO", "WOUNDBOOK"))}
        self.env |= {"WOUNDBOOK_DATA": str(self.folder / "data"), "PYTHONPATH": str(ROOT)}
        self.database = f"woundbook_benchmark_{secrets.token_hex(4)}"
        if CLUSTER:
            in_cluster(f"CREATE DATABASE {self.database}")
            cleanup.callback(in_cluster, f"DROP DATABASE {self.database} WITH (FORCE)")
            self.env["DATABASE_URL"] = urlsplit(CLUSTER)._replace(path=f"/{self.database}").geturl()

    def run(self, *words: object, program: str = WOUNDBOOK) -> Finished:
        with tempfile.TemporaryFile("w+") as output:
            began = time.perf_counter()
            process = self._start([program, *words], output)
            # The peak that `wait4` gives would count what this process held when it started that one.
            peak = 0.0
            while process.poll() is None:
                peak = max(peak, proc.peak_mib(process.pid))
                time.sleep(0.005)
            ms = (time.perf_counter() - began) * 1000
            output.seek(0)
            finished = Finished(ms, peak, output.read())
        if process.returncode:
            raise RuntimeError(f"{words[0]} failed:\n{finished.output}")
        return finished

    def serve(self, *command: str, **env: str) -> Server:
        """Starts `woundbook`, or another command that takes `--port`. A request waits until it is ready."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        log = self.folder / f"{port}.log"
        with log.open("w") as output:
            process = self._start([*(command or [WOUNDBOOK, "--no-browser"]), "--port", port], output, **env)
        deadline = time.monotonic() + PATIENCE
        while process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return Server(process, port, log)
            time.sleep(0.01)
        raise RuntimeError(f"The server did not start:\n{log.read_text()}")

    def _start(self, command: list, output: object, **env: str) -> subprocess.Popen:
        process = subprocess.Popen(
            list(map(str, command)), cwd=self.folder, env=self.env | env, stdout=output, stderr=output
        )
        self.cleanup.callback(process.wait)
        self.cleanup.callback(process.kill)
        return process


@contextmanager
def installation() -> Iterator[Installation]:
    with ExitStack() as cleanup:
        installed = Installation(cleanup)
        try:
            yield installed
        except Exception as error:
            for log in installed.folder.glob("*.log"):
                error.add_note(f"The end of a server's log:\n{log.read_text()[-2000:]}")
            raise
