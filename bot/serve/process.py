"""The server as a process: its lock, its signals and the interpreter's settings."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

from filelock import FileLock, Timeout
from threadpoolctl import threadpool_limits

from bot.serve.allocator import loading_models, return_free_memory, tune_allocator
from bot.serve.server import serve
from bot.settings import Settings
from bot.telegram.http import connect
from data.types.errors import UserError
from services.matinee import Matinee
from services.warming import warm_up

LOCK_TIMEOUT = 3.0
SWITCH_INTERVAL = 0.001  # a slow turn must hand the interpreter back often
GC_THRESHOLD = 50_000  # a turn makes thousands of objects, and reference counts free nearly all of them

log = logging.getLogger(__name__)


def run_until_stopped(matinee: Matinee, token: str, settings: Settings) -> None:
    if not matinee.database.is_sqlite:
        asyncio.run(_serve(matinee, token, settings))
        return
    try:
        with FileLock(f"{matinee.database.url.database}.lock", timeout=LOCK_TIMEOUT):
            asyncio.run(_serve(matinee, token, settings))
    except Timeout:
        raise UserError("Matinee is already running on this database. Several at once need PostgreSQL.") from None


def tune_interpreter() -> None:
    threadpool_limits(1)  # the products are small: more threads only spin
    sys.setswitchinterval(SWITCH_INTERVAL)
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD)


async def _serve(matinee: Matinee, token: str, settings: Settings) -> None:
    tune_allocator()
    threadpool_limits(1)  # before loading too: each thread that multiplies keeps a buffer
    with loading_models():
        warm_up(matinee)
    return_free_memory()
    tune_interpreter()
    log.info("Using %s", matinee.models.describe())
    if matinee.models.is_starter:
        log.info("The starter ratings end in 2016. For current films, run: matinee data update")
    async with connect(token, settings.api_url) as bot:
        serving = asyncio.create_task(serve(matinee, bot, settings))
        for stop in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # on Windows
                asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving
    log.info("Stopped")
