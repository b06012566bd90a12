"""The limit on how much one advance may work out, which keeps it under two seconds of CPU."""

from dataclasses import dataclass

from rules.scene import Scene
from rules.state import Character

# What each part of an advance costs, in steps of about a quarter of a microsecond.
NIGHT_OF_CHARACTER = 8
NIGHT_OF_TIMED_WOUND = 8
NIGHT_OF_OTHER_WOUND = 1
ROUND_OF_WOUND = 24
ROLL = 160
ROLL_FOR_EACH_WOUND = 8
MAX_STEPS = 5_500_000


@dataclass
class Workload:
    """The work of one advance so far. It counts steps, not seconds, so any machine allows the same advance."""

    scene: Scene
    steps: int = 0
    rolls: int = 0

    @property
    def is_over_limit(self) -> bool:
        return self.steps > MAX_STEPS

    def count_round(self, characters: list[Character]) -> None:
        """Counts a round played in full for those characters, and all rolls made since the last one."""
        for character in characters:
            self.steps += ROUND_OF_WOUND * (1 + len(character.wounds))
        for roll in self.scene.dice.used[self.rolls :]:
            wounds = self.scene.state.characters[str(roll.character)].wounds
            self.steps += ROLL + ROLL_FOR_EACH_WOUND * len(wounds)
            self.rolls += 1

    def count_night(self, characters: list[Character]) -> None:
        self.steps += NIGHT_OF_CHARACTER * len(characters)
        for character in characters:
            for wound in character.wounds:
                self.steps += NIGHT_OF_OTHER_WOUND if wound.due_at is None else NIGHT_OF_TIMED_WOUND
