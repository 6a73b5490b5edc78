"""Decides what runs next: many updates at once, but in order for each person and each chat."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from bot.courier import Courier, pause_after
from bot.line import TelegramLine
from bot.metrics import ACCEPTED, IN_HAND, STORAGE_ERRORS
from bot.serve.desk import Desk
from db.database import StorageError
from db.inbox import Letter, State
from handlers.replies import Call, unpack

BATCH = 40
CLAIM_AHEAD = 200
SLOW_THREADS = 4
IDLE_CHECK = 1.0  # for the updates of a worker that has died
FINISH_DELAY = 0.05  # answered updates wait this long to share a commit

log = logging.getLogger(__name__)
Result = TypeVar("Result")


class Dispatcher:
    def __init__(self, desk: Desk, courier: Courier) -> None:
        self._desk, self._courier = desk, courier
        self._quick_thread, self._slow_threads = ThreadPoolExecutor(1), ThreadPoolExecutor(SLOW_THREADS)
        self._arrivals: list[tuple[Sequence[Letter], asyncio.Future[None]]] = []
        self._waiting: list[Letter] = []
        self._slow: dict[int, Letter] = {}
        self._sending: set[int] = set()
        self._finished: set[int] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._wake = asyncio.Event()
        self._slow_failure: StorageError | None = None
        self._closing = False
        self.last_success = 0.0

    async def accept(self, letters: Sequence[Letter]) -> None:
        """Returns once the letters are committed; raises StorageError if they are not."""
        committed = asyncio.get_running_loop().create_future()
        self._arrivals.append((letters, committed))
        self._wake.set()
        await committed
        ACCEPTED.inc(len(letters))

    async def run(self) -> None:
        failures = 0
        while True:
            self._wake.clear()
            try:
                busy = await self._step()
                failures, self.last_success = 0, time.monotonic()
            except StorageError as trouble:
                STORAGE_ERRORS.inc()
                log.warning("The database is unavailable (%s). No update is lost; trying again.", trouble)
                self._waiting.clear()  # the inbox still has them
                await self._on(self._quick_thread, self._desk.let_go)
                await asyncio.sleep(pause_after(failures, longest=5))
                failures += 1
                continue
            IN_HAND.set(len(self._waiting) + len(self._slow) + len(self._sending))
            if not busy:
                await self._rest()

    async def wind_down(self, patience: float) -> None:
        """Finish what is in hand, if that takes no longer than `patience`. The inbox keeps the rest."""
        self._closing, deadline = True, time.monotonic() + patience
        while (self._waiting or self._slow or self._sending or self._finished) and time.monotonic() < deadline:
            self._wake.set()
            await asyncio.sleep(0.02)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._slow_threads.shutdown(wait=False, cancel_futures=True)
        await self._on(self._quick_thread, self._desk.let_go)
        self._quick_thread.shutdown()

    async def _step(self) -> bool:
        if trouble := self._slow_failure:
            self._slow_failure = None
            raise trouble
        ready = len(self._ready())
        room = 0 if self._closing or ready >= CLAIM_AHEAD // 2 else CLAIM_AHEAD - ready
        if self._arrivals or room or len(self._finished) > (0 if self._closing else CLAIM_AHEAD):
            await self._exchange(room)
        if self._slow_failure or not (batch := self._ready()[:BATCH]):
            return bool(self._slow_failure)
        replies, slow = await self._on(self._quick_thread, self._desk.apply_quickly, batch)
        self._slow.update({letter.update_id: letter for letter in slow})
        self._waiting = [
            one for one in self._waiting if one.update_id not in replies and one.update_id not in self._slow
        ]
        for update_id, calls in replies.items():
            self._send(update_id, calls)
        for letter in slow:
            self._keep(asyncio.create_task(self._apply_slowly(letter)))
        return bool(self._waiting) or len(batch) == BATCH

    async def _exchange(self, room: int) -> None:
        arrivals, self._arrivals, finished = self._arrivals, [], set(self._finished)
        letters = [letter for batch, _ in arrivals for letter in batch]
        in_hand = self._sending | self._finished | self._slow.keys()  # after a failure these are claimed a second time
        try:
            claimed = await self._on(self._quick_thread, self._desk.exchange, letters, finished, room)
        except StorageError as trouble:
            for _, committed in arrivals:
                if not committed.done():
                    committed.set_exception(trouble)
            raise
        for _, committed in arrivals:
            if not committed.done():
                committed.set_result(None)
        self._finished -= finished
        for letter in claimed:
            if letter.update_id in in_hand:
                continue
            if letter.state == State.APPLIED:
                self._send(letter.update_id, unpack(letter.payload))
            else:
                self._waiting.append(letter)

    def _ready(self) -> list[Letter]:
        """The waiting letters that have nothing unfinished ahead of them."""
        held = {lane for letter in self._slow.values() for lane in letter.lanes}
        if not held and not self._courier.polls_in_flight:
            return self._waiting
        ready = []
        for letter in self._waiting:
            may_be_a_vote = letter.chat_id is None and self._courier.polls_in_flight
            if may_be_a_vote or not held.isdisjoint(letter.lanes):
                held |= letter.lanes
            else:
                ready.append(letter)
        return ready

    async def _rest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(
                FINISH_DELAY if self._sending or self._finished or self._waiting else IDLE_CHECK
            ):
                await self._wake.wait()

    async def _apply_slowly(self, letter: Letter) -> None:
        line = TelegramLine(self._courier)
        try:
            calls = await self._on(self._slow_threads, self._desk.apply_slowly, letter, line)
            self._send(letter.update_id, calls + line.leftovers())
        except StorageError as trouble:
            self._slow_failure = trouble
        finally:
            del self._slow[letter.update_id]
            self._wake.set()

    def _send(self, update_id: int, calls: Sequence[Call]) -> None:
        def sent(task: asyncio.Task[None]) -> None:
            self._sending.discard(update_id)
            if not task.cancelled():
                self._finished.add(update_id)

        self._sending.add(update_id)
        self._keep(self._courier.deliver(calls)).add_done_callback(sent)

    def _keep(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    @staticmethod
    async def _on(threads: ThreadPoolExecutor, work: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.get_running_loop().run_in_executor(threads, work, *arguments)
