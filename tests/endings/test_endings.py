from pathlib import Path

import pytest

from tests.endings.score import verdicts


@pytest.mark.parametrize("name", ["tuning.tsv", "held_out.tsv"])
def test_most_endings_are_read_and_hardly_any_wrongly(name):
    found = verdicts(Path(__file__).with_name(name))
    total = sum(map(len, found.values()))
    assert len(found["right"]) >= total * 3 / 4
    assert len(found["wrong"]) <= total / 50


def test_no_trap_is_read_wrongly():
    assert verdicts(Path(__file__).with_name("traps.tsv"))["wrong"] == []
