"""The usual stack, for `benchmarks.load` to run beside Matinee: aiogram, SQLAlchemy's async ORM and implicit.

It needs `pip install aiogram implicit aiosqlite 'sqlalchemy[asyncio]' rapidfuzz`, and nothing of Matinee's. It knows
only /rate and /recommend, and reads its films and likes from `peer.json` in MATINEE_HOME.
"""

import asyncio
import json
import os
from collections import defaultdict
from pathlib import Path

import numpy as np
from aiogram import Bot, Dispatcher, types
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from implicit.als import AlternatingLeastSquares
from rapidfuzz import fuzz, process, utils
from scipy.sparse import csr_matrix
from sqlalchemy import select, text
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

HOME = Path(os.environ["MATINEE_HOME"])
LIKED, LISTED = 4, 5


class Base(DeclarativeBase):
    pass


class Rating(Base):
    __tablename__ = "ratings"
    person: Mapped[int] = mapped_column(primary_key=True)
    film: Mapped[int] = mapped_column(primary_key=True)
    stars: Mapped[float]


class Peer:
    def __init__(self, labels: list[str], people: list[int], films: list[int]) -> None:
        self._labels, self._keys = labels, [utils.default_process(label) for label in labels]
        self._model = AlternatingLeastSquares(factors=32, regularization=20, alpha=2, random_state=0, num_threads=1)
        self._model.fit(self._likes(people, films), show_progress=False)
        self._engine = create_async_engine(f"sqlite+aiosqlite:///{HOME}/peer.db", connect_args={"timeout": 60})
        self._sessions, self._turns = async_sessionmaker(self._engine), defaultdict(asyncio.Lock)

    async def prepare(self) -> None:
        async with self._engine.begin() as connection:
            await connection.execute(text("PRAGMA journal_mode=WAL"))
            await connection.run_sync(Base.metadata.create_all)

    async def answer(self, message: types.Message) -> None:
        person, (command, _, argument) = message.from_user.id, message.text.partition(" ")
        async with self._turns[person]:
            reply = await (self._rate(person, argument) if command == "/rate" else self._recommend(person))
        await message.answer(reply)

    async def _rate(self, person: int, argument: str) -> str:
        title, _, stars = argument.rpartition(" ")
        _, _, film = process.extractOne(utils.default_process(title), self._keys, scorer=fuzz.ratio)
        async with self._sessions.begin() as session:
            await session.merge(Rating(person=person, film=film, stars=float(stars)))
        return f"Saved {self._labels[film]}"

    async def _recommend(self, person: int) -> str:
        async with self._sessions() as session:
            query = select(Rating.film).where(Rating.person == person, Rating.stars >= LIKED)
            liked = list(await session.scalars(query))
        films, _ = self._model.recommend(0, self._likes([0] * len(liked), liked), LISTED, recalculate_user=True)
        return "\n".join(self._labels[film] for film in films)

    def _likes(self, people: list[int], films: list[int]) -> csr_matrix:
        shape = (max(people, default=0) + 1, len(self._labels))
        return csr_matrix((np.ones(len(films), np.float32), (people, films)), shape)


if __name__ == "__main__":
    peer, dispatcher = Peer(**json.loads((HOME / "peer.json").read_text())), Dispatcher()
    dispatcher.startup.register(peer.prepare)
    dispatcher.message.register(peer.answer)
    api = AiohttpSession(api=TelegramAPIServer.from_base(os.environ["MATINEE_API_URL"]))
    dispatcher.run_polling(Bot(os.environ["MATINEE_TOKEN"], session=api))
