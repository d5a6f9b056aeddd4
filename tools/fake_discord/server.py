"""The fake Discord's HTTP server, global state and test controls."""

from __future__ import annotations

import asyncio
import os
import secrets
import socket
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from . import rest
from .commands import Command, ContextMenu, collect_invocable_commands
from .errors import ApiError, ClientValidationError, ResponseTimeoutError, format_names
from .faults import Fault, RequestDelay
from .gateway import Gateway
from .guild import Channel, Guild
from .interaction import Interaction
from .message import Attachment, Message
from .payloads import BOT_ID
from .protocol import (
    MEBIBYTE_BYTES,
    CommandType,
    JsonObject,
    RequestLine,
    generate_snowflake,
    get_command_type,
)
from .response import InteractionResponse
from .startup import sitecustomize

# The oldest tokens beyond this count expire, which bounds memory use in long benchmarks.
MAX_ACTIVE_INTERACTIONS = 5000
POLL_INTERVAL_SECONDS = 0.002

ResultT = TypeVar("ResultT")


class FakeDiscord:
    """An async context manager that serves the gateway and the REST API.

    `should_validate=False` disables request body validation, for benchmarks.
    """

    acknowledgement_timeout_seconds: float = 3
    deferred_response_timeout_seconds: float = 10
    token_lifetime_seconds: float = 15 * 60
    max_attachment_bytes = 10 * MEBIBYTE_BYTES
    # These two durations are simulated: they add to an interaction's age, and take no real time.
    delivery_delay_seconds: float = 0
    upload_duration_seconds: float = 0
    # How far the timestamps in interaction ids are ahead of the host's clock.
    clock_skew_seconds: float = 0

    def __init__(self, should_validate: bool = True) -> None:
        self.should_validate = should_validate
        self.url = ""
        self.token = f"fake.{secrets.token_hex(12)}"
        self.application_id = BOT_ID
        self.gateway = Gateway(self)
        self.guilds: list[Guild] = []
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.attachments: dict[int, Attachment] = {}
        self.names_by_id: dict[int, str] = {}
        self.interactions: OrderedDict[str, Interaction] = OrderedDict()
        self.registered_commands: list[JsonObject] = []
        # Slash commands only.
        self.invocable_commands: dict[str, Command] = {}
        self.requests: list[RequestLine] = []
        # Excludes injected faults and errors marked `is_unavoidable`.
        self.api_errors: list[ApiError] = []
        self.faults: list[Fault] = []
        self.request_delays: list[RequestDelay] = []
        self._runner = web.AppRunner(rest.create_application(self), access_log=None)

    async def __aenter__(self) -> FakeDiscord:
        await self._runner.setup()
        self.url = await self.add_listener()
        return self

    async def __aexit__(self, *_exception_info: object) -> None:
        self.gateway.abort_connections()
        await self._runner.cleanup()

    async def add_listener(self) -> str:
        """Listen on an additional free port, and return its base URL."""
        listener = socket.socket(proto=socket.IPPROTO_TCP)
        listener.bind(("127.0.0.1", 0))
        # discord.py opens one connection per concurrent interaction, so bursts need the backlog.
        await web.SockSite(self._runner, listener, backlog=4096, shutdown_timeout=1).start()
        return f"http://127.0.0.1:{listener.getsockname()[1]}"

    @contextmanager
    def redirect_client(self) -> Iterator[None]:
        """Redirect discord.py in this process to `url`. Close the bot before the block exits."""
        previous_urls = sitecustomize.set_api_urls(
            self.url, sitecustomize.build_gateway_url(self.url)
        )
        try:
            yield
        finally:
            sitecustomize.set_api_urls(*previous_urls)

    def build_environment(self, url: str | None = None) -> dict[str, str]:
        """Return the environment variables that redirect discord.py in a subprocess."""
        return {
            "DISCORD_TOKEN": self.token,
            "PYTHONPATH": os.fspath(Path(sitecustomize.__file__).parent),
            sitecustomize.URL_VARIABLE: url or self.url,
        }

    def add_guild(self, name: str | None = None, guild_id: int | None = None) -> Guild:
        """Create a guild that contains the bot and one text channel."""
        guild = Guild(self, name or f"guild-{len(self.guilds) + 1}", guild_id)
        self.guilds.append(guild)
        return guild

    async def wait_until(
        self, predicate: Callable[[], ResultT], timeout_seconds: float = 5
    ) -> ResultT:
        """Poll `predicate` until it returns a truthy value, and return that value."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + timeout_seconds
        while not (result := predicate()):
            if loop.time() > deadline:
                raise ResponseTimeoutError(
                    f"Predicate still false after {timeout_seconds} s. "
                    f"API errors: {self.api_errors}"
                )
            await asyncio.sleep(POLL_INTERVAL_SECONDS)
        return result

    async def wait_until_ready(self, shard_count: int = 1, timeout_seconds: float = 30) -> None:
        """Wait until commands are registered and `shard_count` shards have identified."""
        await self.wait_until(
            lambda: self.registered_commands and len(self.gateway.sessions) >= shard_count,
            timeout_seconds,
        )

    async def disconnect_gateway(self) -> None:
        """Abort every gateway connection. Events are buffered until the bot resumes."""
        self.gateway.abort_connections()

    async def redeliver_interaction(self, response: InteractionResponse) -> InteractionResponse:
        """Resend the interaction of `response` with the same id and a new token."""
        interaction = Interaction(
            response.member, response.interaction_payload, response.source_message
        )
        return await interaction.deliver_to_bot()

    def inject_fault(
        self,
        method: str,
        path_pattern: str,
        status: int | None,
        code: int = 0,
        count: float = 1,
        retry_after_seconds: float = 0.05,
        should_apply_request: bool = False,
    ) -> Fault:
        """Fail the next `count` requests that match `method` and the regex `path_pattern`."""
        fault = Fault(
            method, path_pattern, status, code, count, retry_after_seconds, should_apply_request
        )
        self.faults.append(fault)
        return fault

    def drop_connection(
        self, method: str, path_pattern: str, count: float = 1, should_apply_request: bool = False
    ) -> Fault:
        """Reset the connection of the next `count` matching requests, instead of responding."""
        return self.inject_fault(
            method, path_pattern, None, count=count, should_apply_request=should_apply_request
        )

    def expire_tokens(self) -> None:
        """Expire the token of every interaction so far."""
        for interaction in self.interactions.values():
            interaction.invalidate_token()

    @contextmanager
    def delay_request(self, method: str, path_pattern: str) -> Iterator[RequestDelay]:
        """Suspend the next request matching `method` and `path_pattern` until the block exits."""
        delay = RequestDelay(method, path_pattern)
        self.request_delays.append(delay)
        try:
            yield delay
        finally:
            self.request_delays.remove(delay)
            delay.resume_request()

    def register_commands(self, definitions: list[JsonObject]) -> None:
        """Replace the application's commands with `definitions`."""
        self.registered_commands = definitions
        self.invocable_commands = collect_invocable_commands(
            definition
            for definition in definitions
            if get_command_type(definition) is CommandType.CHAT_INPUT
        )

    def get_command_ids(self, command_type: CommandType) -> dict[str, str]:
        """Return the ids of the registered commands of `command_type`, by name."""
        return {
            definition["name"]: definition["id"]
            for definition in self.registered_commands
            if get_command_type(definition) is command_type
        }

    def get_context_menu(self, command_name: str, command_type: CommandType) -> ContextMenu:
        ids_by_name = self.get_command_ids(command_type)
        if command_name not in ids_by_name:
            raise ClientValidationError(
                f'Unknown {command_type.name.lower()} command "{command_name}". '
                f"Commands: {format_names(ids_by_name)}."
            )
        return ContextMenu(ids_by_name[command_name], command_name, command_type)

    def get_command(self, command_name: str) -> Command:
        """Return the invocable command whose qualified name is `command_name`."""
        if command_name not in self.invocable_commands:
            sibling_names = [
                candidate_name
                for candidate_name in self.invocable_commands
                if candidate_name.split()[:1] == command_name.split()[:1]
            ]
            raise ClientValidationError(
                f"Unknown command /{command_name}. "
                f"Commands: {format_names(sibling_names or self.invocable_commands)}."
            )
        return self.invocable_commands[command_name]

    def store_attachment(self, attachment: Attachment) -> int:
        """Make `attachment` downloadable, and return its id."""
        attachment_id = generate_snowflake()
        self.attachments[attachment_id] = attachment
        return attachment_id

    def register_interaction(self, interaction: Interaction) -> None:
        """Index `interaction` by token, and evict the oldest beyond MAX_ACTIVE_INTERACTIONS."""
        self.interactions[interaction.token] = interaction
        if len(self.interactions) > MAX_ACTIVE_INTERACTIONS:
            self.interactions.popitem(last=False)
