"""Taking samples, and summing them up."""

import gc
import math
from collections.abc import Callable
from statistics import median

Samples = list[float]
WARM_UPS = 2


def p95(samples: Samples) -> float:
    """By nearest rank, so with fewer than 20 samples it is the worst."""
    return sorted(samples)[math.ceil(len(samples) * 0.95) - 1]


def interleave(count: int, *measures: Callable[[], float], warm_ups: int = WARM_UPS) -> list[Samples]:
    """The measures take turns, and turns at going first, so that the machine's drift falls on all alike."""
    taken: list[Samples] = [[] for _ in measures]
    gc.collect()
    for turn in range(warm_ups + count):
        for place in range(len(measures)):
            which = (turn + place) % len(measures)
            taken[which].append(measures[which]())
    return [samples[warm_ups:] for samples in taken]


def ratios(large: Samples, small: Samples) -> Samples:
    """Each sample against the one that was taken beside it."""
    return [a / b for a, b in zip(large, small, strict=True)]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or value % 1 == 0 else f"{value:.{1 if value >= 3 else 2}f}"


def brief(samples: Samples) -> str:
    return f"{figure(median(samples))} / {figure(p95(samples))}"
