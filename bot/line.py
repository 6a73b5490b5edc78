"""A slow turn's way to Telegram, from its own thread, before it has finished."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from telegram.error import BadRequest, TelegramError

from bot.courier import Courier, pause_after
from data.text import UserError
from handlers.replies import Call
from handlers.turn import too_big

PROGRESS_EVERY = 3.0
DOWNLOAD_ATTEMPTS = 4


class TelegramLine:
    def __init__(self, courier: Courier) -> None:
        self._courier, self._loop = courier, asyncio.get_running_loop()
        self._reported = time.monotonic()
        self._notice: dict[str, Any] | None = None

    def download(self, file_id: str) -> bytes:
        return asyncio.run_coroutine_threadsafe(self._download(file_id), self._loop).result()

    def progress(self, where: dict[str, Any], text: str) -> None:
        """Work that ends within a few seconds shows nothing but its result."""
        if time.monotonic() - self._reported >= PROGRESS_EVERY:
            asyncio.run_coroutine_threadsafe(self._report(where, text), self._loop).result()
            self._reported = time.monotonic()

    def leftovers(self) -> list[Call]:
        return [Call("deleteMessage", self._notice)] if self._notice else []

    async def _download(self, file_id: str) -> bytes:
        for failures in range(DOWNLOAD_ATTEMPTS):
            try:
                file = await self._courier.bot.get_file(file_id)
                return await self._courier.bot.request.retrieve(str(file.file_path), read_timeout=120)
            except BadRequest as refusal:
                if "too big" in refusal.message:
                    raise too_big() from None
                break
            except TelegramError:
                await asyncio.sleep(pause_after(failures))
        raise UserError("I could not fetch that file from Telegram. Please send it again.")

    async def _report(self, where: dict[str, Any], text: str) -> None:
        with suppress(TelegramError):
            if self._notice:
                await self._courier.request(Call("editMessageText", self._notice | {"text": text}))
            else:
                sent = await self._courier.request(Call("sendMessage", where | {"text": text}))
                self._notice = {"chat_id": where["chat_id"], "message_id": sent["message_id"]}
