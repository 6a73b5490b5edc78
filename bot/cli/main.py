"""Gather the commands, and turn a mistake into one line on standard error."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

from bot.cli.commands import chat, classic, data, films, library, operate, run
from data.types.errors import UserError

GC_THRESHOLD = 1_000_000  # nearly all that is made at the start lives on, so collecting early only costs time


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"matinee {version('matinee')}")
        raise typer.Exit


def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Those that come before any command."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Rate films, find the next one, and pick one as a group. Start with: matinee chat",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for area in (chat, run, classic, data, films, library, operate):
        app.add_typer(area.app)
    return app


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    atexit.register(gc.freeze)  # the last collection would walk the whole catalogue
    # httpx would import a command line of its own, with rich and pygments.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
    os.umask(0o077)  # ratings, models and backups are for their owner alone
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        sys.exit(build_app()(prog_name="matinee", standalone_mode=len(sys.argv) == 1))
    except typer.Abort:
        sys.exit(130)
    except typer.TyperException as mistake:
        sys.exit(f"matinee: {' '.join(mistake.format_message().split())}")
    except UserError as mistake:
        sys.exit(f"matinee: {' '.join(str(mistake).split())}")
    except OSError as error:
        sys.exit(f"matinee: {error.filename}: {error.strerror}" if error.filename else f"matinee: {error}")
