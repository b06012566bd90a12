"""The server process's memory and its limit on open files."""

import ctypes
import gc
import sys

# The most that macOS grants.
OPEN_FILES = 10_240
# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8


def raise_open_file_limit() -> None:
    """Makes room for many streams. A process starts with a limit of 1,024 open files, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def tune_malloc() -> None:
    """Makes glibc give freed memory back. By default each thread keeps as much as its largest request took."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, 2**20)
        libc.mallopt(M_TRIM_THRESHOLD, 8 * 2**20)


def release_memory() -> None:
    """Gives back what migrating and importing have left behind, which is about a tenth of the server's memory."""
    gc.collect()
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)
