"""Pydantic's errors, each as a path and a plain sentence."""

from dataclasses import dataclass

from pydantic import ValidationError

from rules.values import MAX_NAME


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with a value. `type` is pydantic's code for it, such as "missing"."""

    path: tuple[str | int, ...]
    sentence: str
    type: str

    @property
    def field(self) -> str:
        """The outermost field at fault, or "" if the fault is in the value as a whole."""
        return str(self.path[0]) if self.path else ""


def dotted(*path: object) -> str:
    """Returns a path such as `rows.2.name`. Steps are cut short, because an unknown key can be any length."""
    return ".".join(str(step)[:MAX_NAME] for step in path)


def problems(error: ValidationError) -> list[Problem]:
    return [Problem(each["loc"], _plain_sentence(each["msg"]), each["type"]) for each in error.errors()]


def first_problem(error: ValidationError) -> Problem:
    return problems(error)[0]


def _plain_sentence(message: str) -> str:
    """Rewords pydantic's message without its jargon."""
    message = message.removeprefix("Value error, ").replace("Field required", "This is needed")
    for jargon in ("Input should", "String should", "Tuple should", "Dictionary should"):
        message = message.replace(jargon, "It should")
    return message.removesuffix(" after validation").rstrip(".") + "."
