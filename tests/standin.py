"""The fake Telegram behind a real socket on 127.0.0.1, with faults on demand, and the bot as a real process."""

import asyncio
import json
import os
import socket
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from bot.offline.telegram import FakeTelegram, Refusal
from bot.offline.users import FakeUser
from handlers.core.calls import Attachment

TOKEN = "123456:" + "secret-token-" * 3
PATIENCE = 60
# Loading the libraries of the pictures and the classic methods is half of a start.
WITHOUT_WARM_UP = """
from bot.cli.main import main
from bot.serve import process
process.warm_up = lambda app: None
main()
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)


class StandIn(FakeTelegram):
    def __init__(self):
        super().__init__()
        self.port, self.pending, self.calls = free_port(), [], []
        self.faults = defaultdict(list)  # by method: refusals to give, one a call
        self.blocked = {}  # by chat: the refusal that it always gets
        self.webhook = ""

    async def start(self):
        application = web.Application(client_max_size=60 << 20)
        application.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(application, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()

    async def stop(self):
        await self._runner.cleanup()

    def person(self, name):
        return FakeUser(self, self.push, str(name))

    async def push(self, update):
        self.pending.append({"update_id": next(self.ids)} | update)
        return []

    def replies(self, person):
        return [shown for shown in self.shown if shown.message.get("chat", {}).get("id") == person.chat["id"]]

    async def ask(self, person, text):
        count = len(self.replies(person))
        await person.say(text)
        await until(lambda: len(self.replies(person)) > count)
        return self.replies(person)[count]

    async def perform(self, method, params):
        self.calls.append((method, params))
        if refusal := self.blocked.get(params.get("chat_id")) or (self.faults[method] and self.faults[method].pop(0)):
            raise refusal
        if method == "getWebhookInfo":
            return {"url": self.webhook, "has_custom_certificate": False, "pending_update_count": 0}
        if method != "getUpdates":
            return await super().perform(method, params)
        self.pending = [update for update in self.pending if update["update_id"] >= params.get("offset", 0)]
        with suppress(TimeoutError):
            await asyncio.wait_for(until(lambda: self.pending), 0.25)
        return self.pending[:100]

    async def _handle(self, request):
        name = request.path.rpartition("/")[2]
        if TOKEN not in request.path:
            return web.json_response(Refusal("Unauthorized", 401).body, status=401)
        if request.method == "GET":
            return web.Response(body=self.files[name])
        if request.content_type == "application/json":
            params = await request.json()
        else:
            params = {key: _field(key, value) for key, value in (await request.post()).items()}
        status, body = await self.respond(name, params)
        return web.Response(status=status, body=body)


def _field(key, value):
    if isinstance(value, web.FileField):
        return Attachment(value.filename, value.file.read())
    return value if key in ("text", "caption", "parse_mode") else json.loads(value)


class BotProcess:
    def __init__(self, telegram, home, database_url, **settings):
        named = {
            "token": TOKEN,
            "api_url": f"http://127.0.0.1:{telegram.port}",
            "home": home,
            "database_url": database_url,
        }
        named |= {"send_rate": 0, "metrics_port": 0, "letterboxd_url": "off"} | settings
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("MATINEE_")}
        self.env |= {f"MATINEE_{name.upper()}": str(value) for name, value in named.items()}
        self.env["PYTHONPATH"] = str(Path(__file__).parent.parent)
        self.home, self.process = home, None

    def start(self, *arguments, warm=True):
        program = ["-m", "bot"] if warm else ["-c", WITHOUT_WARM_UP]
        return self.start_program(sys.executable, *program, *(arguments or ["run"]))

    def start_program(self, *command):
        with (self.home / "log").open("ab") as log:
            self.process = subprocess.Popen(command, env=self.env, cwd=self.home, stdout=log, stderr=log)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    async def ended(self):
        await until(lambda: self.process.poll() is not None)
        return self.process.returncode

    @property
    def log(self):
        return (self.home / "log").read_text()
