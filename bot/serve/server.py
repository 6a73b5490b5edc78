"""`matinee run`: put the parts together, serve until told to stop, then finish what is in hand."""

import asyncio
import logging
from contextlib import AsyncExitStack
from functools import partial
from urllib.parse import urlsplit

from telegram import Bot
from telegram.error import BadRequest

from bot.courier import Courier
from bot.serve import web
from bot.serve.desk import Desk
from bot.serve.dispatcher import Dispatcher
from bot.serve.gate import Gate
from bot.serve.polling import patiently, poll
from bot.serve.upkeep import keep_up
from bot.settings import Settings
from data.text import UserError
from handlers.commands import menus
from handlers.conversation import UPDATE_KINDS, Conversation
from handlers.table import COMMANDS
from services.matinee import Matinee

WIND_DOWN = 8.0  # within the ten seconds that Docker allows

log = logging.getLogger(__name__)


async def serve(app: Matinee, bot: Bot, settings: Settings) -> None:
    """Runs until cancelled."""
    await patiently(bot.initialize)
    conversation = Conversation(app, bot)
    courier, gate = Courier(bot, conversation, settings.send_rate), Gate(settings.allowed)
    dispatcher = Dispatcher(Desk(conversation), courier)
    dispatching = asyncio.create_task(dispatcher.run())
    chores = [asyncio.create_task(keep_up(app, conversation.quotes, settings)), courier.deliver(menus(COMMANDS))]
    receiving = asyncio.create_task(_receive(bot, gate, dispatcher, settings))
    try:
        async with AsyncExitStack() as stack:
            await _monitor(stack, dispatcher, settings)
            log.info("Serving @%s", bot.username)
            for ended in (await asyncio.wait([dispatching, receiving, chores[0]], return_when="FIRST_COMPLETED"))[0]:
                ended.result()
    finally:
        await _stop(receiving, *chores)
        if not dispatching.done():
            await dispatcher.wind_down(WIND_DOWN)
        await _stop(dispatching)
        await dispatcher.close()


async def _receive(bot: Bot, gate: Gate, dispatcher: Dispatcher, settings: Settings) -> None:
    if not (url := settings.webhook_url) or not settings.webhook_secret:
        await poll(bot, gate, dispatcher)
        return
    secret = settings.webhook_secret.get_secret_value()
    async with web.listening(web.webhook(urlsplit(url).path, secret, gate, dispatcher), settings.host, settings.port):
        await patiently(partial(_set_webhook, bot, url, secret))
        await asyncio.Event().wait()


async def _set_webhook(bot: Bot, url: str, secret: str) -> None:
    try:
        await bot.set_webhook(url, secret_token=secret, allowed_updates=UPDATE_KINDS)
    except BadRequest as refusal:
        raise UserError("Telegram refuses MATINEE_WEBHOOK_URL: {cause}", cause=refusal.message) from None


async def _monitor(stack: AsyncExitStack, dispatcher: Dispatcher, settings: Settings) -> None:
    if not settings.metrics_port:
        return
    try:
        listener = web.listening(web.monitoring(dispatcher), settings.metrics_host, settings.metrics_port)
        await stack.enter_async_context(listener)
    except UserError as taken:
        if "metrics_port" in settings.model_fields_set:
            raise
        log.warning("%s. Serving without health and metrics; MATINEE_METRICS_PORT chooses another port.", taken)


async def _stop(*tasks: asyncio.Task[None]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
