"""The dispatcher's transactions. Each method blocks, and runs on a thread."""

import json
from collections.abc import Collection, Sequence

from bot.metrics import APPLIED, TURN_SECONDS
from db import inbox
from db.inbox import Letter, Worker
from handlers.conversation import Conversation
from handlers.replies import Call, pack
from handlers.turn import Line, NeedsTime


class Desk:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._database = conversation, conversation.app.database
        self._worker: Worker | None = None

    def exchange(self, arrived: Sequence[Letter], finished: Collection[int], room: int) -> list[Letter]:
        """Commit new updates, forget those that are answered, and claim up to `room` more."""
        worker = self._worker = self._worker or Worker(self._database)
        with self._database.transaction() as session:
            inbox.add(session, arrived)
            inbox.finish(session, finished)
            return inbox.claim(session, worker, limit=room) if room else []

    def apply_quickly(self, letters: Sequence[Letter]) -> tuple[dict[int, list[Call]], list[Letter]]:
        """Apply letters under one commit. Returns their replies, and the letters that need a thread of their own."""
        replies: dict[int, list[Call]] = {}
        slow: list[Letter] = []
        held = set[int]()
        with TURN_SECONDS.labels("quick").time(), self._database.transaction(writing=True) as session:
            for letter in letters:
                if held.isdisjoint(letter.lanes):
                    try:
                        replies[letter.update_id] = self._conversation.answer(session, json.loads(letter.payload))
                        continue
                    except NeedsTime:
                        slow.append(letter)
                held |= letter.lanes
            inbox.mark_applied(session, self._worker, {number: pack(calls) for number, calls in replies.items()})
        APPLIED.inc(len(replies))
        return replies, slow

    def apply_slowly(self, letter: Letter, line: Line) -> list[Call]:
        with TURN_SECONDS.labels("slow").time(), self._database.transaction() as session:
            calls = self._conversation.answer(session, json.loads(letter.payload), line)
            inbox.mark_applied(session, self._worker, {letter.update_id: pack(calls)})
        APPLIED.inc()
        return calls

    def let_go(self) -> None:
        """Give up every claim. What is unfinished goes to the next worker that asks, this process included."""
        worker, self._worker = self._worker, None
        if worker:
            worker.retire()
