"""Chores between messages: following catalogue and model changes, rebuilding, updating, and clearing out old rows."""

import asyncio
import gc
import logging
import os
import sys
import time
from contextlib import suppress

from bot.serve.allocator import loading_models, return_free_memory
from bot.settings import Settings
from data.types.errors import StorageError
from db.snapshots import Snapshot
from handlers.core.recent_messages import RecentMessageCache
from services import learning, privacy, update_schedule
from services.matinee import Matinee
from services.registry import ERASURE, LEARNED

TICK = 2.0
TIDY_EVERY = 3600
UPDATE_CHECK_EVERY = 600
REBUILD_SOON = 10.0  # seconds after the learned model has been dropped
BUILD_SHARE = 0.05  # of the time, at most, goes to rebuilding

log = logging.getLogger(__name__)


async def maintain(app: Matinee, recent_messages: RecentMessageCache, settings: Settings) -> None:
    async with asyncio.TaskGroup() as jobs:
        jobs.create_task(_follow(app, recent_messages))
        if settings.rebuild_minutes:
            jobs.create_task(_learn(app, settings))
        if settings.update_days:
            jobs.create_task(_stay_current(app, settings))


async def _follow(app: Matinee, recent_messages: RecentMessageCache) -> None:
    tidied, is_clear, has_old_models = -float("inf"), False, False
    while True:
        await asyncio.sleep(TICK)
        recent_messages.expire()
        if has_old_models:  # a tick later, when the turns that began with them have ended
            free_old_models()
            with loading_models():
                await asyncio.to_thread(app.models.warm)
        return_free_memory()
        with suppress(StorageError):  # the dispatcher reports these
            has_old_models = False
            if app.erased_someone or not is_clear:
                is_clear = await asyncio.to_thread(privacy.clear_traces, app)
            with loading_models():
                has_old_models = await asyncio.to_thread(app.refresh, warm=True)
            if has_old_models:
                log.info("Now using %s", app.models.describe())
            if time.monotonic() - tidied > TIDY_EVERY:
                await asyncio.to_thread(privacy.tidy, app)
                tidied = time.monotonic()


def free_old_models() -> None:
    """The server hides what it has loaded from the garbage collector, which then cannot free it either."""
    if gc.get_freeze_count():
        gc.unfreeze()
        gc.collect()
        gc.freeze()
    return_free_memory()


async def _learn(app: Matinee, settings: Settings) -> None:
    rest, erasure = 0.0, app.models.stored.get(ERASURE)
    while True:
        await _wait_to_rebuild(app, rest, 60 * settings.rebuild_minutes, erasure)
        began, erasure = time.monotonic(), app.models.stored.get(ERASURE)
        with suppress(StorageError):
            if await asyncio.to_thread(learning.is_due, app):
                await _rebuild(settings)
        rest = (time.monotonic() - began) / BUILD_SHARE


async def _wait_to_rebuild(app: Matinee, at_least: float, usually: float, erasure: Snapshot | None) -> None:
    """The usual wait is cut short if there is no learned model, and someone has been forgotten since `erasure`."""
    began = time.monotonic()
    while (waited := time.monotonic() - began) < usually:
        if LEARNED not in app.models.stored and app.models.stored.get(ERASURE) != erasure:
            await asyncio.sleep(REBUILD_SOON)
            break
        await asyncio.sleep(min(TICK, usually - waited))
    await asyncio.sleep(max(0, began + at_least - time.monotonic()))


async def _stay_current(app: Matinee, settings: Settings) -> None:
    while True:
        with suppress(StorageError):
            if await asyncio.to_thread(update_schedule.claim, app, settings.update_days):
                log.info("Fetching recent films from Wikidata")
                if cause := await _run_data_command(settings, "update", "--sources", "wikidata"):
                    log.warning("The films could not be updated, so I will try again tomorrow: %s", cause)
        await asyncio.sleep(UPDATE_CHECK_EVERY)


async def _rebuild(settings: Settings) -> None:
    if cause := await _run_data_command(settings, "rebuild"):
        log.warning("The model could not be rebuilt, so the old one stays: %s", cause)


async def _run_data_command(settings: Settings, *arguments: str) -> str | None:
    """In a process of its own, so that a build takes neither the interpreter nor, for good, memory from the bot.

    Returns the cause if it fails.
    """
    where = {"MATINEE_HOME": str(settings.home), "MATINEE_DATABASE_URL": settings.database, "OMP_NUM_THREADS": "1"}
    where |= {"MATINEE_WIKIDATA_URL": settings.wikidata_url, "MATINEE_CONTACT": settings.contact}
    quiet = asyncio.subprocess.DEVNULL
    build = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", "bot", "data", *arguments,
        env=os.environ | where, stdin=quiet, stdout=quiet, stderr=asyncio.subprocess.PIPE,
    )  # fmt: skip
    try:
        _, said = await build.communicate()
    except asyncio.CancelledError:
        build.kill()
        raise
    if not build.returncode:
        return None
    if build.returncode < 0:
        return f"it was ended by signal {-build.returncode}"
    return said.decode(errors="replace").strip().rpartition("\n")[2] or f"exit status {build.returncode}"
