"""What is stored means the same whatever today's defaults are."""

import shutil
from pathlib import Path

from rules import stored
from tests.formats import EVERY_ACTION
from tests.formats.defaults import stored_classes, todays_defaults
from tests.formats.test_every_action import SYSTEMS, assert_holds, kept
from tests.server.load import journal_of

# Other defaults in a dataclass, in models within it, and in an event.
OTHER_DEFAULTS = {
    'handedness: Handedness = "right"': 'handedness: Handedness = "left"',
    "care_unseen: bool = False": "care_unseen: bool = True",
    "bed_rest: bool = False": "bed_rest: bool = True",
    'unit: Unit = "day"': 'unit: Unit = "week"',
    "leaves: Grade | None = None": 'leaves: Grade | None = "severe"',
    "working: tuple[str, ...] = ()": 'working: tuple[str, ...] = ("Changed",)',
}


def with_other_defaults(folder):
    """Returns a folder that has a copy of the rules with those defaults."""
    copy = Path(shutil.copytree(Path(stored.__file__).parent, folder / "rules"))
    files = [*copy.glob("*.py"), *copy.glob("state/*.py"), *copy.glob("tables/*.py")]
    for old, new in OTHER_DEFAULTS.items():
        [file] = [file for file in files if f" {old}\n" in file.read_text(encoding="utf-8")]
        file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    return str(folder)


def test_every_stored_default_is_pinned_and_none_has_changed():
    """For a new field, run `python -m tests.formats.defaults`. A changed default is safe: list it here."""
    assert {name: stored.PINNED.get(name) for name in todays_defaults()} == todays_defaults()


def test_no_two_stored_classes_share_a_name():
    names = [cls.__name__ for cls in stored_classes()]
    assert len(set(names)) == len(names)


def test_the_kept_backup_gives_the_same_states_under_other_defaults(installations, tmp_path):
    rules = with_other_defaults(tmp_path / "changed")
    with installations.empty(PYTHONPATH=rules) as installation:
        installation.ok("restore", EVERY_ACTION / "backup.woundbook")
        installation.token("gm")
        server = installation.serve()
        for path, entries, states in map(kept, SYSTEMS):
            assert [e["working"] for e in journal_of(server, path)] == [e["working"] for e in entries]
            assert_holds(server.ok("GET", path), states[-2])
            # Going back writes rows and snapshots under the other defaults, and going on reads those.
            for way, state in [
                *(("undo", s) for s in states[-3:-23:-1]),
                *(("redo", s) for s in states[-21:]),
            ]:
                assert_holds(server.ok("POST", f"{path}/{way}", {"confirm": True})["state"], state)
        added = server.ok("POST", f"{path}/actions", {"type": "add_character", "name": "New", "max_hp": 9})
        assert added["entry"]["working"] == ["Changed"], "The server should be running on the copy."
