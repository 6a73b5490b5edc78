"""How many messages are understood: `python -m benchmarks.messages [CASES.tsv]`."""

import asyncio
import sys
from collections import Counter
from pathlib import Path

from benchmarks.kit import scratch_app
from bot.offline.stage import Stage
from services.library import Shelf
from tests.messages import CASES, read_cases, verdict


async def main(path: Path) -> None:
    tally = Counter[str]()
    with scratch_app() as app:
        stage = await Stage.open(app)
        for number, (text, wanted) in enumerate(read_cases(path), 1):
            [reply] = await stage.person(str(number)).say(text)
            with app.database.transaction() as session:
                entries = Shelf.of(session, app.knowledge, number).entries()
            tally[result := verdict(entries, wanted)] += 1
            if result != "right":
                print(result, repr(text), "→", repr(reply.text[:90]))
    print(dict(tally))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else CASES / "messages.tsv"))
