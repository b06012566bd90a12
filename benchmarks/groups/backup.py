"""The whole installation, out to a file and back."""

from benchmarks.client import Site, new_site
from benchmarks.game import Game
from benchmarks.history import long_campaign, short_campaign
from benchmarks.installation import Finished, installation
from benchmarks.report import LONG, SMALL, Run
from benchmarks.samples import brief


def measure(run: Run) -> None:
    """Backup and restore of 100,000 entries."""
    for column, make in ((SMALL, short_campaign), (LONG, long_campaign)):
        with new_site() as site:
            game = make(site, run.systems[0])
            run.say(f"Backing up and restoring: {column}")
            rounds = [_there_and_back(site, game) for _ in range(run.times(1))]
        for command, done in zip(("backup", "restore"), zip(*rounds, strict=True), strict=True):
            run.cell(f"`woundbook {command}`", column, brief([each.ms for each in done]))
            if column == LONG:
                run.row(
                    f"{command.capitalize()} of 100,000 entries", [each.ms / 1000 for each in done], "s", 30
                )
                run.row("The same: peak memory", [each.peak_mib for each in done], "MiB", 300, max)


def _there_and_back(site: Site, game: Game) -> tuple[Finished, Finished]:
    with installation() as empty:
        file = empty.folder / "backup"
        done = site.installation.run("backup", file), empty.run("restore", file)
        restored = site.gm.at(empty.serve().port).api(f"campaigns/{game.id}").json
    if restored != game.state:
        raise RuntimeError("The restored campaign differs.")
    return done
