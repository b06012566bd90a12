import json
from dataclasses import dataclass
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError, model_validator

from rules.validation import FAIL_FAST, UNKNOWN_KEYS_NAMED, Model
from rules.values import MAX_JSON_VALUES, Value, small_json

WRONG = ["x"] * 100
UNKNOWN = {f"key {n}": "x" for n in range(100)}


@dataclass(frozen=True, slots=True)
class Plain:
    numbers: tuple[int, ...] = ()


class Inner(Value):
    numbers: list[int] = []

    @model_validator(mode="before")
    @classmethod
    def unchanged(cls, data):
        return data


class Outer(Value):
    numbers: frozenset[int] | None = None
    by_name: dict[str, int] = {}
    either: bool | tuple[int, ...] = False
    inner: Inner = Inner()
    others: list[Inner] = []
    plain: Plain = Plain()


class Tolerant(Model):
    numbers: list[int] = []


def places_of_errors(adapter, data):
    """Requires JSON and Python input to be refused alike."""
    found = []
    for validate, given_as in (adapter.validate_python, data), (adapter.validate_json, json.dumps(data)):
        with pytest.raises(ValidationError) as refusal:
            validate(given_as)
        found.append([error["loc"] for error in refusal.value.errors()])
    assert found[0] == found[1]
    return found[0]


@pytest.mark.parametrize(
    ("data", "places"),
    [
        ({"numbers": WRONG}, [("numbers", 0)]),
        ({"by_name": UNKNOWN}, [("by_name", "key 0")]),
        ({"either": WRONG}, [("either", "bool"), ("either", "tuple[int, ...]", 0)]),
        ({"inner": {"numbers": WRONG}}, [("inner", "numbers", 0)]),
        ({"plain": {"numbers": WRONG}}, [("plain", "numbers", 0)]),
        ({"others": [{"odd": 1}] * 100}, [("others", 0, "odd")]),
    ],
)
def test_a_collection_is_refused_at_its_first_wrong_item(data, places):
    assert places_of_errors(TypeAdapter(Outer), data) == places


@pytest.mark.parametrize("within", [(), ("inner",), ("plain",)])
def test_only_the_first_few_unknown_keys_are_named(within):
    places = places_of_errors(TypeAdapter(Outer), {within[0]: UNKNOWN} if within else UNKNOWN)
    assert places == [(*within, f"key {n}") for n in range(UNKNOWN_KEYS_NAMED)]


def test_good_input_comes_through_and_goes_out_unchanged():
    data = {"by_name": {"a": 1}, "inner": {"numbers": [1]}, "plain": {"numbers": [2]}}
    value = Outer.model_validate(data)
    assert value == Outer(by_name={"a": 1}, inner=Inner(numbers=[1]), plain=Plain((2,)))
    assert json.loads(value.model_dump_json(exclude_unset=True)) == data
    assert Outer.model_json_schema()["additionalProperties"] is False


def test_a_model_may_ignore_unknown_keys_and_a_bare_list_may_fail_fast():
    assert Tolerant.model_validate(UNKNOWN) == Tolerant()
    assert places_of_errors(TypeAdapter(Tolerant), {"numbers": WRONG}) == [("numbers", 0)]
    assert places_of_errors(TypeAdapter(Annotated[list[Plain], FAIL_FAST]), WRONG) == [(0,)]


def test_json_is_held_to_its_number_of_values():
    assert small_json(json.dumps([0] * (MAX_JSON_VALUES - 1)))
    for item in 0, [], {}, '\\"':
        with pytest.raises(ValueError, match="at most 200,000"):
            small_json(json.dumps([item] * MAX_JSON_VALUES))


@given(st.text('",[{\\\n', max_size=4))
def test_what_is_inside_a_string_is_not_counted(text):
    assert small_json(json.dumps([text, ",[" * MAX_JSON_VALUES, text]))
