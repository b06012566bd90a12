"""The server's CPU time for single requests."""

from collections.abc import Callable

from benchmarks import proc
from benchmarks.client import Answer, Site


class Stopwatch(dict[str, float]):
    """The seconds that each request took, by name."""

    def __init__(self, site: Site) -> None:
        self.pid = site.server.process.pid

    def time(self, name: str, send: Callable[[], Answer]) -> Answer:
        before = proc.cpu_seconds(self.pid)
        answer = send()
        self[name] = proc.cpu_seconds(self.pid) - before
        return answer

    @property
    def slowest(self) -> str:
        return max(self, key=self.__getitem__)
