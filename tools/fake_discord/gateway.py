"""The gateway WebSocket: identify, heartbeat, resume, sharding and event dispatch."""

from __future__ import annotations

import asyncio
import json
import secrets
from collections import deque
from contextlib import suppress
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING

from aiohttp import WSCloseCode, WSMsgType, web

from . import payloads
from .protocol import JsonObject, get_shard_id
from .startup.sitecustomize import build_gateway_url

if TYPE_CHECKING:
    from .guild import Guild
    from .server import FakeDiscord

# GUILD_MEMBERS, GUILD_PRESENCES and MESSAGE_CONTENT.
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
MAX_REPLAY_EVENTS = 5000
HEARTBEAT_INTERVAL_MILLISECONDS = 41_250
# An immediate ACK can arrive before discord.py records the send time, causing a latency warning.
HEARTBEAT_ACK_DELAY_SECONDS = 0.1


class Opcode(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    RECONNECT = 7
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class CloseCode(IntEnum):
    # discord.py closes with this code when it intends to resume.
    RESUMABLE = 4000
    AUTHENTICATION_FAILED = 4004
    SHARDING_REQUIRED = 4011
    DISALLOWED_INTENTS = 4014


class HandshakeFault(Enum):
    """A way in which a new connection fails during an outage."""

    SERVICE_UNAVAILABLE = auto()
    CLOSE_BEFORE_HELLO = auto()


class GatewayConnection:
    """One WebSocket connection. Frames are queued, so synchronous callers send in order."""

    def __init__(self, request: web.Request, websocket: web.WebSocketResponse) -> None:
        self.url = f"http://{request.host}"
        self.websocket = websocket
        self.session: GatewaySession | None = None
        self._transport = request.transport
        # A string is a text frame, and None is a ping frame.
        self._send_queue: asyncio.Queue[str | None] = asyncio.Queue()
        self._pending_pings: deque[asyncio.Future[None]] = deque()
        self._writer_task = asyncio.create_task(self._write_frames())

    def send_frame(self, frame: str) -> None:
        self._send_queue.put_nowait(frame)

    def send_opcode(self, opcode: Opcode, payload: JsonObject | bool | None = None) -> None:
        self.send_frame(json.dumps({"op": opcode, "d": payload}))

    def send_ping(self) -> asyncio.Future[None]:
        """Return a future that completes when the bot has read all prior frames or disconnected."""
        pong_future: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._pending_pings.append(pong_future)
        self._send_queue.put_nowait(None)
        return pong_future

    def handle_pong(self) -> None:
        if self._pending_pings:
            self._pending_pings.popleft().set_result(None)

    def abort_transport(self) -> None:
        """Close the transport without a close frame, which leaves the session resumable."""
        if self.session:
            self.session.connection = None
            self.session = None
        while self._pending_pings:
            self.handle_pong()
        self._writer_task.cancel()
        if self._transport is not None:
            self._transport.close()

    async def _write_frames(self) -> None:
        with suppress(ConnectionError):
            while True:
                frame = await self._send_queue.get()
                await (self.websocket.ping() if frame is None else self.websocket.send_str(frame))


class GatewaySession:
    """One shard's sequenced event stream, which persists across connections."""

    def __init__(self, url: str, shard_id: int, shard_count: int) -> None:
        self.id = secrets.token_hex(8)
        self.url = url
        self.shard_id = shard_id
        self.shard_count = shard_count
        self.connection: GatewayConnection | None = None
        self._sequence_number = 0
        self._replay_buffer: deque[tuple[int, str]] = deque(maxlen=MAX_REPLAY_EVENTS)

    def has_guild(self, guild: Guild) -> bool:
        return get_shard_id(guild.id, self.shard_count) == self.shard_id

    def attach_connection(
        self, connection: GatewayConnection, last_sequence_number: int = 0
    ) -> None:
        """Bind `connection`, and replay the events after `last_sequence_number`."""
        self.connection = connection
        connection.session = self
        for sequence_number, frame in self._replay_buffer:
            if sequence_number > last_sequence_number:
                connection.send_frame(frame)

    def dispatch_event(self, event_name: str, payload: JsonObject) -> None:
        self._sequence_number += 1
        frame = json.dumps(
            {"op": Opcode.DISPATCH, "t": event_name, "s": self._sequence_number, "d": payload}
        )
        self._replay_buffer.append((self._sequence_number, frame))
        if self.connection:
            self.connection.send_frame(frame)


class Gateway:
    """Accepts WebSocket connections, and routes each guild's events to its shard."""

    def __init__(self, discord: FakeDiscord) -> None:
        self.sessions: dict[str, GatewaySession] = {}
        # Each new connection consumes one fault.
        self.handshake_faults: deque[HandshakeFault] = deque()
        # If set, every IDENTIFY is rejected with this code.
        self.identify_close_code: CloseCode | None = None
        self._discord = discord
        self._connections: set[GatewayConnection] = set()

    def get_sessions(self, guild: Guild) -> list[GatewaySession]:
        return [session for session in self.sessions.values() if session.has_guild(guild)]

    def dispatch_event(self, guild: Guild, event_name: str, payload: JsonObject) -> None:
        for session in self.get_sessions(guild):
            session.dispatch_event(event_name, payload)

    async def flush_events(self, guild: Guild) -> None:
        """Wait until the shard of `guild` has read every frame sent to it."""
        pong_futures = [
            session.connection.send_ping()
            for session in self.get_sessions(guild)
            if session.connection
        ]
        if pong_futures:
            timeout_seconds = self._discord.deferred_response_timeout_seconds
            await asyncio.wait(pong_futures, timeout=timeout_seconds)

    def abort_connections(self) -> None:
        for connection in self._connections:
            connection.abort_transport()

    def request_reconnect(self) -> None:
        """Ask every client to reconnect and resume, as Discord does every few hours."""
        for connection in self._connections:
            connection.send_opcode(Opcode.RECONNECT)

    async def handle_request(self, request: web.Request) -> web.WebSocketResponse:
        """Serve one WebSocket connection until it closes."""
        fault = self.handshake_faults.popleft() if self.handshake_faults else None
        if fault is HandshakeFault.SERVICE_UNAVAILABLE:
            raise web.HTTPServiceUnavailable
        websocket = web.WebSocketResponse(autoping=False, compress=False)
        await websocket.prepare(request)
        if fault is HandshakeFault.CLOSE_BEFORE_HELLO:
            await websocket.close(code=WSCloseCode.GOING_AWAY)
            return websocket
        connection = GatewayConnection(request, websocket)
        self._connections.add(connection)
        connection.send_opcode(
            Opcode.HELLO, {"heartbeat_interval": HEARTBEAT_INTERVAL_MILLISECONDS}
        )
        try:
            async for frame in websocket:
                if frame.type is WSMsgType.PONG:
                    connection.handle_pong()
                elif frame.type is WSMsgType.TEXT:
                    await self._handle_frame(connection, frame.json())
        finally:
            if connection.session and websocket.close_code != CloseCode.RESUMABLE:
                del self.sessions[connection.session.id]
            self._connections.remove(connection)
            connection.abort_transport()
        return websocket

    async def _handle_frame(self, connection: GatewayConnection, frame: JsonObject) -> None:
        opcode, payload = frame["op"], frame["d"]
        if opcode == Opcode.HEARTBEAT:
            asyncio.get_running_loop().call_later(
                HEARTBEAT_ACK_DELAY_SECONDS, connection.send_opcode, Opcode.HEARTBEAT_ACK
            )
        elif opcode in (Opcode.IDENTIFY, Opcode.RESUME) and payload["token"] != self._discord.token:
            await connection.websocket.close(code=CloseCode.AUTHENTICATION_FAILED)
        elif opcode == Opcode.IDENTIFY and payload["intents"] & PRIVILEGED_INTENTS:
            await connection.websocket.close(code=CloseCode.DISALLOWED_INTENTS)
        elif opcode == Opcode.IDENTIFY and self.identify_close_code:
            await connection.websocket.close(code=self.identify_close_code)
        elif opcode == Opcode.IDENTIFY:
            self._start_session(connection, *payload.get("shard", [0, 1]))
        elif opcode == Opcode.RESUME:
            self._resume_session(connection, payload["session_id"], payload["seq"])

    def _start_session(
        self, connection: GatewayConnection, shard_id: int, shard_count: int
    ) -> None:
        session = GatewaySession(connection.url, shard_id, shard_count)
        self.sessions[session.id] = session
        session.attach_connection(connection)
        guilds = [
            guild for guild in self._discord.guilds if guild.has_bot and session.has_guild(guild)
        ]
        ready_payload = {
            "v": 10,
            "user": payloads.BOT_USER,
            "application": payloads.build_application(self._discord.application_id),
            "session_id": session.id,
            "resume_gateway_url": build_gateway_url(connection.url),
            "shard": [shard_id, shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch_event("READY", ready_payload)
        for guild in guilds:
            if guild.is_available:
                guild_payload = {**payloads.build_guild(guild), "unavailable": False}
                session.dispatch_event("GUILD_CREATE", guild_payload)

    def _resume_session(
        self, connection: GatewayConnection, session_id: str, last_sequence_number: int
    ) -> None:
        session = self.sessions.get(session_id)
        if session is None:
            connection.send_opcode(Opcode.INVALID_SESSION, False)
            return
        if session.connection:
            session.connection.abort_transport()
        session.attach_connection(connection, last_sequence_number)
        session.dispatch_event("RESUMED", {})
