import pytest
from pydantic import ValidationError

from rules.sharing import MAX_SHARED_LENGTH
from rules.state import Wound
from rules.stored import Stored


def wound(text):
    kind = {"until_healed": [{"kind": "note", "text": text}]}
    return Stored(Wound).load(
        {"id": "a" * 12, "order": 0, "name": "Cut", "kind": kind, "taken_at": 0, "since": 0}
    )


def test_equal_kinds_are_one_object_unless_they_are_large():
    assert wound("aches").kind is wound("aches").kind != wound("itches").kind
    one, other = (wound("x" * MAX_SHARED_LENGTH).kind for _ in range(2))
    assert one == other
    assert one is not other


def test_an_error_in_a_shared_value_says_where_it_is():
    with pytest.raises(ValidationError) as raised:
        wound("")
    assert raised.value.errors()[0]["loc"] == ("kind", "until_healed", 0)
