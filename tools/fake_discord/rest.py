"""The REST request pipeline: logging, fault injection, authentication, parsing and validation."""

from __future__ import annotations

import json
import socket
import struct
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from aiohttp import BodyPartReader, web

from . import validation
from .errors import ApiError
from .message import Attachment
from .protocol import MEBIBYTE_BYTES, ErrorCode, RequestLine
from .routes import ROUTES, RequestContext, Route, RouteResult

if TYPE_CHECKING:
    from .interaction import Interaction
    from .server import FakeDiscord

# discord.py parses JSON only for this exact Content-Type, and retries a 429 only if Via is set.
_JSON_HEADERS = {"Content-Type": "application/json", "Via": "1.1 fake-discord"}
_MAX_REQUEST_BYTES = 100 * MEBIBYTE_BYTES


@dataclass
class Endpoint:
    """The aiohttp handler for one route."""

    discord: FakeDiscord
    route: Route

    async def handle_request(self, request: web.Request) -> web.Response:
        request_line = RequestLine(request.method, request.path)
        interaction = self.discord.interactions.get(request.match_info.get("token", ""))
        # Read first, so that no await separates logging the request from applying it.
        raw_body, attachments = await _read_request(request)
        for delay in tuple(self.discord.request_delays):
            await delay.suspend_request(request_line)
        if interaction and attachments:
            interaction.advance_age(self.discord.upload_duration_seconds)
        self.discord.requests.append(request_line)
        if interaction:
            interaction.response.requests.append(request_line)
        fault = next(
            (fault for fault in self.discord.faults if fault.consume_request(request_line)), None
        )
        if fault is None:
            return self._apply_request(request, interaction, raw_body, attachments)
        if fault.should_apply_request:
            self._apply_request(request, interaction, raw_body, attachments)
        if fault.status is None:
            return _reset_connection(request)
        if interaction and fault.code == ErrorCode.UNKNOWN_INTERACTION:
            interaction.invalidate_token()
        return _build_response(fault.build_payload(), fault.status)

    def _apply_request(
        self,
        request: web.Request,
        interaction: Interaction | None,
        raw_body: bytes,
        attachments: list[Attachment],
    ) -> web.Response:
        try:
            self._authenticate_request(request)
            context = RequestContext(
                discord=self.discord,
                base_url=f"http://{request.host}",
                path_parameters=request.match_info,
                interaction=interaction,
                body=self._parse_body(raw_body, attachments),
                attachments=attachments,
            )
            return _build_response(self.route.handler(context))
        except ApiError as error:
            error.request_line = RequestLine(request.method, request.path)
            if interaction:
                interaction.api_errors.append(error)
            if not error.is_unavoidable:
                self.discord.api_errors.append(error)
            return _build_response({"code": error.code, "message": error.reason}, error.status)

    def _authenticate_request(self, request: web.Request) -> None:
        if self.route.is_public or "token" in request.match_info:
            return
        if request.headers.get("Authorization") != f"Bot {self.discord.token}":
            raise ApiError(401, ErrorCode.GENERAL_ERROR, "401: Unauthorized", is_unavoidable=True)

    def _parse_body(self, raw_body: bytes, attachments: list[Attachment]) -> Any:
        if self.route.body_type is None:
            return None
        try:
            body = json.loads(raw_body)
        except ValueError:
            raise ApiError(
                400, ErrorCode.INVALID_JSON, "The request body contains invalid JSON."
            ) from None
        if self.discord.should_validate:
            validation.validate_attachments(attachments, self.discord.max_attachment_bytes)
            validation.validate_body(self.route.body_type, body)
        return body


def create_application(discord: FakeDiscord) -> web.Application:
    """Return the aiohttp application that serves the gateway and every REST route."""
    application = web.Application(client_max_size=_MAX_REQUEST_BYTES)
    for route in ROUTES:
        endpoint = Endpoint(discord, route)
        application.router.add_route(route.method, route.path, endpoint.handle_request)
    application.router.add_get("/gateway", discord.gateway.handle_request)
    fallback_route = Route("*", "/{path:.*}", _reject_unknown_route, is_public=True)
    application.router.add_route(
        fallback_route.method, fallback_route.path, Endpoint(discord, fallback_route).handle_request
    )
    return application


def _reject_unknown_route(context: RequestContext) -> RouteResult:
    raise ApiError(404, ErrorCode.GENERAL_ERROR, "Route not implemented by the fake Discord")


def _reset_connection(request: web.Request) -> web.Response:
    if request.transport:
        # A linger time of zero makes the close send a TCP reset.
        linger_option = struct.pack("ii", 1, 0)
        connection = request.transport.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger_option)
        request.transport.abort()
    return web.Response()


async def _read_request(request: web.Request) -> tuple[bytes, list[Attachment]]:
    """Return the unparsed JSON body and the attachments of `request`."""
    if request.content_type != "multipart/form-data":
        return await request.read(), []
    raw_body = b""
    attachments = []
    async for part in await request.multipart():
        assert isinstance(part, BodyPartReader), "Nested multipart bodies are not supported"
        part_content = bytes(await part.read())
        if part.name == "payload_json":
            raw_body = part_content
        else:
            attachments.append(Attachment(part.filename or "", part_content))
    return raw_body, attachments


def _build_response(result: RouteResult, status: int = 200) -> web.Response:
    if result is None:
        return web.Response(status=204)
    if isinstance(result, Attachment):
        return web.Response(body=result.content)
    return web.Response(body=json.dumps(result).encode(), status=status, headers=_JSON_HEADERS)
