import pytest
from pydantic import ValidationError

from rules.effects import Effect
from rules.sharing import MAX_SHARED, MAX_SHARED_LENGTH, Shared, read_lines, write_lines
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


def test_a_value_is_written_once_however_many_wounds_hold_it():
    stored, wounds = Stored(list[Wound]), [wound("aches"), wound("itches\u2028"), wound("aches")]
    text = write_lines(stored, wounds)
    assert (text.count("aches"), text.count("\n")) == (1, 2)
    assert read_lines(stored, text) == wounds == read_lines(stored, stored.write(wounds))


def test_the_texts_that_are_kept_are_few_and_short():
    shared = Shared(Effect)
    for words in *map(str, range(MAX_SHARED + 1)), "x" * MAX_SHARED_LENGTH:
        assert shared.read(shared.write(Effect(kind="note", text=words))).text == words
    assert len(shared.texts) == 1
