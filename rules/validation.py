"""The base of every pydantic model, which stops at the first few errors in bad input.

Left alone, pydantic builds an error for every wrong item and every unknown key: a gigabyte for a 1 MB body.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, GetPydanticSchema, ValidationError
from pydantic_core import CoreSchema, InitErrorDetails, core_schema

COLLECTIONS = ("list", "tuple", "set", "frozenset", "dict")
UNKNOWN_KEYS_NAMED = 5

Schema = dict[str, Any]


def fail_fast(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    """Returns the type's schema, changed at every depth to stop at the first few errors."""
    schema = handler(source)
    for each in list(_nested_schemas(schema, handler, set())):
        if each["type"] in COLLECTIONS:
            each["fail_fast"] = True
        elif each.get("config", {}).get("extra_fields_behavior") == "forbid":
            _name_few_unknown_keys(each)
    return schema


# For a type that is not a model, as in `TypeAdapter(Annotated[list[Need], FAIL_FAST])`.
FAIL_FAST = GetPydanticSchema(fail_fast)


class Model(BaseModel):
    model_config = ConfigDict(defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return fail_fast(source, handler)


def _nested_schemas(schema: Any, handler: GetCoreSchemaHandler, seen: set[int]) -> Iterator[Schema]:
    """Yields a schema and all those that it is made of."""
    if schema["type"] == "definition-ref":
        schema = handler.resolve_ref_schema(schema)
    if id(schema) in seen:
        return
    seen.add(id(schema))
    yield schema
    for key, value in schema.items():
        if key in ("fields", "choices") and isinstance(value, dict):
            value = list(value.values())
        if key in ("fields", "choices", "steps") or key.endswith("schema"):
            for part in value if isinstance(value, list) else [value]:
                # A dataclass also has a list of its fields' names.
                if isinstance(part, dict):
                    yield from _nested_schemas(part, handler, seen)


def _name_few_unknown_keys(owner: Schema) -> None:
    """Changes a model's or a dataclass's schema to report only the first few of its unknown keys."""
    while "fields" not in owner["schema"]:
        owner = owner["schema"]
    fields = owner["schema"]
    if fields.get("extra_behavior") == "allow":
        return
    if fields["type"] == "model-fields":
        check: Any = _check_model
    else:
        check = partial(_check_dataclass, {field["name"] for field in fields["fields"]})
    gathering = fields | {"extra_behavior": "allow"}
    owner["schema"] = core_schema.no_info_after_validator_function(check, gathering, serialization=fields)


def _check_model(validated: tuple[Any, Any, Any]) -> tuple[Any, None, Any]:
    """Raises if a model was given unknown keys, and otherwise passes its fields on."""
    values, unknown, given = validated
    if unknown:
        raise _unknown_keys_error(iter(unknown))
    return values, None, given


def _check_dataclass(known: set[str], validated: tuple[Any, Any]) -> tuple[Any, Any]:
    """Raises if a dataclass was given unknown keys, and otherwise passes its fields on."""
    if not validated[0].keys() <= known:
        raise _unknown_keys_error(key for key in validated[0] if key not in known)
    return validated


def _unknown_keys_error(keys: Iterator[str]) -> ValidationError:
    """Returns an error that names the first few of these unknown keys."""
    named = islice(keys, UNKNOWN_KEYS_NAMED)
    errors = [InitErrorDetails(type="extra_forbidden", loc=(key,), input=None) for key in named]
    return ValidationError.from_exception_data("Unknown keys", errors)
