"""Keeps the last results of costly work that pages and the API ask for again after every change."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache

Result = TypeVar("Result")

# By key: the last inputs with their result, and then the ones before, which an undo brings back.
last_results: LRUCache[Hashable, list[tuple[object, Any]]] = LRUCache(8_000)
lock = Lock()


def memoized(key: Hashable, inputs: object, work_out: Callable[[], Result]) -> Result:
    """Returns the result cached under the key for equal inputs, or else calls `work_out` and caches its result.

    Unlike `functools.lru_cache`, this takes inputs that cannot be hashed, such as characters.
    """
    with lock:
        known = last_results.get(key, [])
    for place, (old_inputs, result) in enumerate(known):
        if old_inputs == inputs:
            # Later comparisons are quickest with the newest objects.
            latest = [(inputs, result), *known[:place], *known[place + 1 :]]
            break
    else:
        latest = [(inputs, work_out()), *known[:1]]
    with lock:
        last_results[key] = latest
    return cast(Result, latest[0][1])
