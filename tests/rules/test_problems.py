import pytest
from pydantic import ValidationError

from rules.problems import dotted, first_problem
from rules.values import MAX_NAME, Name, Value


class Party(Value):
    names: tuple[Name, ...] = ()


@pytest.mark.parametrize(
    ("given", "field", "path", "sentence"),
    [
        ({"names": ["Ash", ""]}, "names", "names.1", "It should have at least 1 character."),
        ({"x" * 500: 1}, "x" * 500, "x" * MAX_NAME, "Extra inputs are not permitted."),
        (3, "", "", "It should be a valid dictionary or instance of Party."),
    ],
    ids=["item", "long key", "whole"],
)
def test_a_problem_has_a_path_and_a_sentence(given, field, path, sentence):
    with pytest.raises(ValidationError) as error:
        Party.model_validate(given)
    problem = first_problem(error.value)
    assert (problem.field, dotted(*problem.path), problem.sentence) == (field, path, sentence)
