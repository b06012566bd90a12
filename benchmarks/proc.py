"""What Linux's /proc says about the machine and its processes."""

import os
import re
from pathlib import Path


def stated(file: str, name: str) -> str:
    found = re.search(rf"^{name}\s*:\s*(.+)", Path("/proc", file).read_text(), re.MULTILINE)
    return found[1] if found else ""


def mib(file: str, name: str) -> float:
    return int(stated(file, name).removesuffix(" kB")) / 1024


def resident_mib(pid: int) -> float:
    return mib(f"{pid}/status", "VmRSS")


def peak_mib(pid: int) -> float:
    """So far; 0 for a process that has ended and not yet been waited for."""
    return int(stated(f"{pid}/status", "VmHWM").removesuffix(" kB") or 0) / 1024


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
