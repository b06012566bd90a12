"""Scores how the importer reads the endings of labelled rows: python -m tests.endings.score FILE [--show]

Each line of the file has a row's words, how it heals, and its rules apart from what happens at once.
A row that kills is labelled `no wound`, with the rule `at once: die`.
Tune the importer on tuning.tsv and traps.tsv only: the manual gives its rates on held_out.tsv.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

from rules.notation.steps import Treat
from tables.importers import read_text

# Read alone, a row's first sentence would not be taken for its name, as it is among its like.
OTHER_ROWS = ["Cut. It stings.", "Bump. It aches."]
DIES = "at once: die"


def read(words):
    """Returns how a row heals and its rules, written as in the labels."""
    lines = (f"{n}\t{text}" for n, text in enumerate([words, *OTHER_ROWS], 1))
    row = read_text("\n".join(lines))[0].table.rows[0]
    # The labels say that a deadline can be met by treatment, and not which event treats.
    labelled = (rule for rule in row.rules if rule.when != "at once" and rule.steps != (Treat(),))
    rules = {rule.text.replace(" + ", "+") for rule in labelled}
    rules |= {DIES for effect in row.at_once if effect.kind == "death"}
    return str(row.wound.healing) if row.wound else "no wound", rules


def verdicts(path):
    """Returns the rows by whether they were read "right", read "wrong", or left "unsure" though their words say."""
    found = defaultdict(list)
    for line in path.read_text("utf-8").splitlines()[1:]:
        words, heals, rules = (*line.split("\t"), "")[:3]
        label, reading = (heals, set(filter(None, re.split(r" *[|;] *", rules)))), read(words)
        is_right = reading == label or (reading[0] == heals == "unsure" and reading[1] <= label[1])
        is_unsure = reading[0] == "unsure" and reading[1] <= label[1]
        found["right" if is_right else "unsure" if is_unsure else "wrong"].append((words, label, reading))
    return found


if __name__ == "__main__":
    found = verdicts(Path(sys.argv[1]))
    for verdict in ("wrong", "unsure") if "--show" in sys.argv else ():
        print(
            *(
                f"{verdict}: {words}\n    {label}, read as {reading}"
                for words, label, reading in found[verdict]
            ),
            sep="\n",
        )
    right, unsure, wrong = (len(found[verdict]) for verdict in ("right", "unsure", "wrong"))
    asked = sum(label[0] == "unsure" for _, label, _ in found["right"])
    print(f"{right} right ({asked} of them by asking), {unsure} unsure, {wrong} wrong")
