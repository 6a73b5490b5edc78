"""The real handlers, playing to the fake Telegram, one update at a time."""

import asyncio

from telegram import Bot

from bot.courier import Courier
from bot.line import TelegramLine
from bot.offline.people import Person
from bot.offline.telegram import FakeTelegram, Json, Shown
from handlers.conversation import Conversation
from handlers.replies import Call
from services import privacy
from services.matinee import Matinee


class Stage:
    def __init__(self, app: Matinee, telegram: FakeTelegram, bot: Bot) -> None:
        self.app, self.telegram = app, telegram
        self._conversation = Conversation(app, bot)
        self._courier = Courier(bot, self._conversation, send_rate=0)

    @classmethod
    async def open(cls, app: Matinee, telegram: FakeTelegram | None = None) -> "Stage":
        telegram = telegram or FakeTelegram()
        bot = Bot("1:offline", "offline:/bot", "offline:/file", request=telegram, get_updates_request=telegram)
        await bot.initialize()
        return cls(app, telegram, bot)

    def person(self, name: str, language: str = "en") -> Person:
        return Person(self.telegram, self.play, name, language)

    async def play(self, update: Json) -> list[Shown]:
        """Handle one update, and return what it put on the screen."""
        self.telegram.shown.clear()
        calls = await asyncio.to_thread(self._answer, update, TelegramLine(self._courier))
        await self._courier.deliver(calls)
        return list(self.telegram.shown)

    def _answer(self, update: Json, line: TelegramLine) -> list[Call]:
        with self.app.database.transaction() as session:
            calls = self._conversation.answer(session, {"update_id": next(self.telegram.ids)} | update, line)
        if self.app.erased_someone:
            privacy.tidy(self.app)
            self.app.refresh()
        return calls
