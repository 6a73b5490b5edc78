"""What the benchmarks share."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from services.matinee import Matinee


@contextmanager
def scratch_app() -> Iterator[Matinee]:
    with TemporaryDirectory() as home, Matinee(f"sqlite:///{home}/matinee.db", Path(home)) as app:
        yield app


def milliseconds(work: Callable[..., object], inputs: Iterable[object]) -> tuple[float, float]:
    """The median and the 95th percentile."""
    times = []
    for one in inputs:
        began = time.perf_counter()
        work(one)
        times.append(1000 * (time.perf_counter() - began))
    return float(np.median(times)), float(np.quantile(times, 0.95))


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(
            f"{cell:.3g}"
            if isinstance(cell, float) and cell < 100
            else f"{cell:,.0f}"
            if isinstance(cell, float)
            else str(cell)
            for cell in cells
        ),
        "|",
        flush=True,
    )


def heading(names: Sequence[str]) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")
