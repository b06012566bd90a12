"""The ids and the sort order that characters and injuries take from the entry that creates them."""

from dataclasses import dataclass
from hashlib import blake2s

from rules.state import LASTING_ID_SUFFIX

# The most things that one entry can create, each with an index of its own.
MAX_PER_ENTRY = 1_000_000


@dataclass(frozen=True)
class EntryRef:
    """The journal entry being played.

    What an action creates takes its id and its order from the entry, never from a count, so it is the same
    thing however often the entry is played and whatever is fixed before it.
    """

    id: str
    number: int

    def id_for(self, subject: str) -> str:
        """Returns the id of something that this entry creates."""
        return blake2s(f"{self.id}:{subject}".encode(), digest_size=6).hexdigest()

    def wound_id(self, character: str, index: int) -> str:
        """Returns the id of one of the wounds that this entry gives to that character."""
        return self.id_for(f"{character}:{index}")

    def injury_ids(self, character: str, wounds: int) -> list[str]:
        """Returns every id that the character's injuries from this entry can have, if it gives that many wounds."""
        ids = [self.wound_id(character, index) for index in range(wounds)]
        return [*ids, *(id + LASTING_ID_SUFFIX for id in ids), self.id_for(f"{character}:lasting")]

    def order_for(self, index: int) -> int:
        """Returns the sort order of the thing that this entry creates at that index."""
        return self.number * MAX_PER_ENTRY + index


def entry_number_of(order: int) -> int:
    """Returns the number of the entry that created the character or injury with that order."""
    return order // MAX_PER_ENTRY
