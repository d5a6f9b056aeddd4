"""The command-line interface. Imports are lazy, so each command loads only its dependencies."""
import asyncio
import gc
import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Coroutine, Iterator

from bot.logs import configure_logging
from bot.storage.errors import HostError

if TYPE_CHECKING:
    from bot.settings import Settings

if sys.platform != "win32":
    import uvloop

PROGRAM_NAME = "determination-bot"
# Discord ids are stored as signed 64-bit integers.
_DISCORD_ID_RANGE = range(1, 1 << 63)


def run_cli() -> None:
    """Run the command in `sys.argv`. Report a `HostError` or `OSError` without a traceback."""
    arguments = _create_parser().parse_args()
    if arguments.version:
        print(PROGRAM_NAME, version(PROGRAM_NAME))
        return
    _configure_process()
    try:
        with _freeze_new_objects():
            coroutine = _create_command_coroutine(arguments)
        # A KeyboardInterrupt can hang the event loop. Database commands are atomic, so SIGINT
        # can terminate them immediately. The run command installs its own handler.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        asyncio.run(coroutine)
    except HostError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
    except OSError as error:
        sys.exit(f"{PROGRAM_NAME}: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _create_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog=PROGRAM_NAME,
        description="A Discord bot that runs Determination for Star Trek Adventures and Dune.",
        epilog="Settings are read from the environment, and from .env in the working directory.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    subparsers = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    subparsers.add_parser("run", help="start the bot (the default)")
    subparsers.add_parser("check", help="validate the settings and the database")
    subparsers.add_parser("health", help="report whether the running bot is connected")
    subparsers.add_parser("init", help="create an empty database")
    backup_parser = subparsers.add_parser("backup", help="create a backup; the bot may be running")
    backup_parser.add_argument("path", nargs="?", help="the output file or directory")
    restore_parser = subparsers.add_parser("restore", help="replace the database with a backup")
    restore_parser.add_argument("path", type=Path, help="the backup file")
    copy_parser = subparsers.add_parser(
        "copy", help="copy a SQLite database to the PostgreSQL database in DATABASE_URL"
    )
    copy_parser.add_argument(
        "path", type=Path, nargs="?", help="the SQLite file (default: data/determination.db)"
    )
    export_parser = subparsers.add_parser("export-user", help="export a user's data in all guilds")
    _add_id_argument(export_parser, "user")
    export_parser.add_argument(
        "path", type=Path, nargs="?", help="the output directory (default: user-ID)"
    )
    for command_name, subject, help_text in (
        ("erase-user", "user", "erase a user's data in all guilds"),
        ("erase-server", "guild", "erase a guild's data"),
        ("switch-application", "application", "assign the database to another application"),
    ):
        _add_id_argument(subparsers.add_parser(command_name, help=help_text), subject)
    return parser


def _add_id_argument(parser: ArgumentParser, subject: str) -> None:
    parser.add_argument("id", type=_parse_discord_id, help=f"the {subject}'s Discord id")


def _parse_discord_id(text: str) -> int:
    if not (text.isdecimal() and int(text) in _DISCORD_ID_RANGE):
        raise ArgumentTypeError(f"expected a Discord id such as 80351110224678912, got {text!r}")
    return int(text)


def _configure_process() -> None:
    # Every file that the bot creates contains a secret or user data.
    os.umask(0o077)
    if sys.platform != "win32":
        uvloop.install()


@contextmanager
def _freeze_new_objects() -> Iterator[None]:
    """Exempt objects created in the block from garbage collection: imports are never freed."""
    gc.disable()
    yield
    gc.freeze()
    gc.enable()


def _create_command_coroutine(arguments: Namespace) -> Coroutine[object, None, None]:
    from bot.settings import load_settings

    settings = load_settings()
    configure_logging(settings.log_level)
    match arguments.command:
        case "run" | None:
            from bot.lifecycle import create_bot_coroutine

            return create_bot_coroutine(settings)
        case "health":
            from bot.health import run_health_check

            return run_health_check(settings)
        case "export-user" | "erase-user" | "erase-server":
            return _create_data_request_coroutine(arguments, settings)
    return _create_maintenance_coroutine(arguments, settings)


def _create_data_request_coroutine(
    arguments: Namespace, settings: "Settings"
) -> Coroutine[object, None, None]:
    from bot import data_requests

    match arguments.command:
        case "export-user":
            return data_requests.run_export_user(settings.url, arguments.id, arguments.path)
        case "erase-user":
            return data_requests.run_erase_user(settings.url, arguments.id)
        case "erase-server":
            return data_requests.run_erase_guild(settings.url, arguments.id)
    raise ValueError(f"unknown command {arguments.command!r}")


def _create_maintenance_coroutine(
    arguments: Namespace, settings: "Settings"
) -> Coroutine[object, None, None]:
    from bot import maintenance

    match arguments.command:
        case "check":
            return maintenance.run_check(settings)
        case "init":
            return maintenance.run_init(settings)
        case "backup":
            return maintenance.run_backup(settings, arguments.path)
        case "restore":
            return maintenance.run_restore(settings, arguments.path)
        case "copy":
            return maintenance.run_copy(settings, arguments.path)
        case "switch-application":
            return maintenance.run_switch_application(settings, arguments.id)
    raise ValueError(f"unknown command {arguments.command!r}")
