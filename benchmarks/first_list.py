"""The terminal's first list, from start to exit: `python -m benchmarks.first_list [OTHER_CHECKOUT]`.

OTHER_CHECKOUT is another version of Matinee, such as `git worktree add ../released 25c87d5`. The two take turns, each
in a home of its own that it has started in before. "87,000 films" is after `matinee data update` on synthetic ratings.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.kit import heading, row
from benchmarks.scale import write_folder

RUNS = 7
MESSAGES = ("/recommend", "a 90s comedy")


class Checkout:
    def __init__(self, source: Path, home: Path) -> None:
        self._source = source.resolve()
        self._environment = os.environ | {
            "MATINEE_HOME": str(home),
            "PYTHONPATH": str(self._source),
            "PYTHONPYCACHEPREFIX": str(home.with_name("bytecode")),  # as an install leaves it
            "PYTHONDONTWRITEBYTECODE": "",
        }

    def seconds(self, *arguments: str, typed: str = "") -> float:
        began, command = time.perf_counter(), [sys.executable, "-m", "bot", *arguments]
        subprocess.run(
            command, input=typed.encode(), env=self._environment, cwd=self._source, capture_output=True, check=True
        )
        return time.perf_counter() - began


def compare(name: str, checkouts: list[Checkout], message: str) -> None:
    runs = [[one.seconds("chat", "--user", str(run), typed=message) for one in checkouts] for run in range(RUNS + 1)]
    ours, *others = map(median, zip(*runs[1:], strict=True))
    row(name, ours, *(figure for other in others for figure in (other, ours / other)))


def main(scratch: Path, sources: list[Path]) -> None:
    checkouts = [Checkout(source, scratch / f"home{number}") for number, source in enumerate(sources)]
    heading(["Message", "Seconds", *(["The other", "Ratio"] if checkouts[1:] else [])])
    for message in MESSAGES:
        compare(message, checkouts, message)
    write_folder("wide", scratch)
    for checkout in checkouts:
        checkout.seconds("data", "update", "--movielens", str(scratch))
    compare(f"{MESSAGES[0]}, 87,000 films", checkouts, MESSAGES[0])


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder), [Path(__file__).parent.parent, *map(Path, sys.argv[1:2])])
