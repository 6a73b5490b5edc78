"""Many people's ratings of a catalogue's films."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from data.catalogue import Catalogue


@dataclass(frozen=True)
class Dataset:
    """Rating `i` is `stars[i]`, by `people[person[i]]`, for `catalogue.films[film[i]]`."""

    catalogue: Catalogue
    people: Sequence[str]
    person: NDArray[np.int32]
    film: NDArray[np.int32]
    stars: NDArray[np.float32]
    members: Sequence[int] = ()  # Telegram ids of the last rows of `people`: the bot's own users, never to be shown
