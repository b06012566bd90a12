"""The text of messages, in Discord's Markdown and within its limit on length."""

import re

from discord_posts.models import Kind
from recaps.markdown import as_markdown, escaped
from recaps.recap import Recap
from rules.events import Event, EventKind
from rules.words import with_the

MAX_LENGTH = 2_000
MAX_PARTS = 10
CUT = "*The rest is too long to post.*"
TEST = "Woundbook will post the party’s news here."
NEWS = {
    EventKind.WOUNDED: (Kind.WOUNDS, "{who} is wounded{by_cause}: {name}."),
    EventKind.WOUND_SHOWN: (Kind.WOUNDS, "{who} has been hurt all along: {name}."),
    EventKind.BECAME: (Kind.WOUNDS, "{who}’s wound changes: {name}."),
    EventKind.WORSENED: (Kind.WOUNDS, "{who}’s wound worsens: {name}."),
    EventKind.SURVIVED: (Kind.RECOVERIES, "{who} pulls through: {name}."),
    EventKind.HEALED: (Kind.RECOVERIES, "{who} recovers from {the_name}."),
    EventKind.SCARRED: (Kind.SCARS, "{who} is left with a lasting effect: {name}."),
    EventKind.DIED: (Kind.DEATHS, "{who} dies."),
    EventKind.REVIVED: (Kind.DEATHS, "{who} lives again."),
}
EXAMPLES = (
    Event(EventKind.WOUNDED, 0, who="Gus", name="Broken arm", cause="the ogre"),
    Event(EventKind.HEALED, 0, who="Gus", name="Broken arm"),
    Event(EventKind.SCARRED, 0, who="Gus", name="Stiff elbow"),
    Event(EventKind.DIED, 0, who="Mira"),
)
# An escape, or a colon that could begin an emoji or make a link, inside which Discord would show escapes.
COLON = re.compile(r"(\\.)|:(?=\S)")
# As much of a line as is sure to fit a message, ending at a space if it can, and never inside an escape.
PIECE = re.compile(r"(?:\\.|[^\\]){1,900}(?=\s|$)|(?:\\.|[^\\]){1,900}")


def sentence(event: Event) -> str:
    """Returns the line for an event that has been through `rules.visibility`."""
    return NEWS[event.kind][1].format(
        who=f"**{_escape_name(event.who)}**",
        name=_escape_name(event.name),
        the_name=_escape_name(with_the(event.name)),
        by_cause=f" by {_escape_name(event.cause)}" if event.cause else "",
    )


def example(kinds: list[str]) -> list[str]:
    """Returns made-up messages of those kinds."""
    return [sentence(event) for event in EXAMPLES if NEWS[event.kind][0] in kinds]


def recap_lines(recap: Recap) -> list[str]:
    """Returns the recap's lines, or none if it has nothing to tell."""
    lines = _escape_colons(as_markdown(recap)).split("\n") if recap.sections else []
    # Discord puts its own space around headings.
    return [line.rstrip() for line in lines if line]


def pack_into_messages(lines: list[str]) -> list[str]:
    """Returns the texts of the fewest messages that hold the lines. Past MAX_PARTS, the last says they were cut."""
    parts: list[str] = []
    for line in lines:
        for piece in [line] if _length(line) <= MAX_LENGTH else map(str.strip, PIECE.findall(line)):
            if parts and _length(joined := f"{parts[-1]}\n{piece}") <= MAX_LENGTH:
                parts[-1] = joined
            elif len(parts) == MAX_PARTS:
                return [*parts[:-1], CUT]
            elif piece:
                parts.append(piece)
    return parts


def _escape_name(typed: str) -> str:
    """Returns a name escaped, so that Discord shows it as it was typed."""
    return _escape_colons(" ".join(escaped(typed)))


def _escape_colons(markdown: str) -> str:
    return COLON.sub(lambda found: found[1] or r"\:", markdown)


def _length(text: str) -> int:
    """Returns the text's length in UTF-16 units, so that an emoji counts as two, the most that it can."""
    return len(text.encode("utf-16-le", "replace")) // 2
