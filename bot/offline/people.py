"""People who talk to the fake Telegram: what they do becomes the update that the real one would send."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from bot.identity import person_id
from bot.offline.telegram import ME, FakeTelegram, Json, Shown


@dataclass(frozen=True)
class Person:
    telegram: FakeTelegram
    deliver: Callable[[Json], Awaitable[list[Shown]]]
    name: str
    language: str = "en"
    group: str | None = None

    @property
    def id(self) -> int:
        return person_id(self.name)

    @property
    def user(self) -> Json:
        handle = {"username": self.name.lower()} if self.name.isascii() and self.name.isalnum() else {}
        return {"id": self.id, "is_bot": False, "first_name": self.name, "language_code": self.language} | handle

    @property
    def chat(self) -> Json:
        if self.group:
            return {"id": -person_id(self.group), "type": "supergroup", "title": self.group}
        return {"id": self.id, "type": "private"}

    def within(self, group: str | None) -> Self:
        return replace(self, group=group)

    async def say(self, text: str, *, reply_to: Shown | None = None, **fields: Any) -> list[Shown]:
        to_the_bot = reply_to is not None and reply_to.message["from"] == ME
        if self.group and not (text.startswith("/") or to_the_bot or f"@{ME['username']}" in text.lower()):
            return []  # privacy mode
        return await self.post(text=text, **fields, **({"reply_to_message": reply_to.message} if reply_to else {}))

    async def send_file(self, name: str, content: bytes, caption: str = "") -> list[Shown]:
        key = f"file{next(self.telegram.ids)}"
        self.telegram.files[key] = content
        document = {"file_id": key, "file_unique_id": key, "file_name": name, "file_size": len(content)}
        return await self.post(document=document, **({"caption": caption} if caption else {}))

    async def post(self, **fields: Any) -> list[Shown]:
        message = self.telegram.message(self.user, self.chat) | fields
        history = self.telegram.chats[self.chat["id"]]
        for known in filter(None, (message.get("reply_to_message"), message)):
            history.setdefault(known["message_id"], Shown("said", "", known))
        return await self.deliver({"message": message})

    async def press(self, shown: Shown, label: str) -> list[Shown]:
        return await self.press_data(shown, shown.buttons[label])

    async def press_data(self, shown: Shown, data: str) -> list[Shown]:
        query = {"id": str(next(self.telegram.ids)), "from": self.user, "chat_instance": "0", "data": data}
        where = {"message": shown.message} if "message_id" in shown.message else {"inline_message_id": "shared"}
        return await self.deliver({"callback_query": query | where})

    async def vote(self, poll: Shown, option: int | None) -> list[Shown]:
        chosen = [] if option is None else [option]
        answer = {"poll_id": poll.message["poll"]["id"], "user": self.user, "option_ids": chosen}
        return await self.deliver({"poll_answer": answer | {"option_persistent_ids": list(map(str, chosen))}})

    async def search(self, query: str, offset: str = "") -> list[Shown]:
        asked = {"id": str(next(self.telegram.ids)), "from": self.user, "query": query, "offset": offset}
        return await self.deliver({"inline_query": asked})
