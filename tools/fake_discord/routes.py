"""The REST route table and its handlers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from . import payloads
from .errors import ApiError
from .message import Attachment, Message
from .protocol import (
    EPHEMERAL_FLAG,
    CommandType,
    ErrorCode,
    JsonObject,
    generate_snowflake,
    get_command_type,
)
from .startup.sitecustomize import build_gateway_url
from .validation import BodyType

if TYPE_CHECKING:
    from .guild import Channel
    from .interaction import Interaction
    from .server import FakeDiscord

_WEBHOOK_PATH = "/webhooks/{application_id}/{token}"
_WEBHOOK_MESSAGE_PATH = _WEBHOOK_PATH + "/messages/{message_id}"
_CHANNEL_PATH = r"/channels/{channel_id:\d+}"
_CHANNEL_MESSAGE_PATH = _CHANNEL_PATH + r"/messages/{message_id:\d+}"
_COMMANDS_PATH = "/applications/{application_id}/commands"


@dataclass
class RequestContext:
    """A parsed request. `interaction` is the interaction whose token is in the path, if any."""

    discord: FakeDiscord
    base_url: str
    path_parameters: Mapping[str, str]
    interaction: Interaction | None
    # A JSON object, a JSON array or None, depending on the route's `body_type`.
    body: Any
    attachments: list[Attachment]


# None produces HTTP 204.
RouteResult = JsonObject | list[JsonObject] | Attachment | None
RouteHandler = Callable[[RequestContext], RouteResult]


class Route(NamedTuple):
    method: str
    path: str
    handler: RouteHandler
    body_type: BodyType | None = None
    is_public: bool = False


ROUTES: list[Route] = []


def register_route(
    method: str, path: str, body_type: BodyType | None = None, is_public: bool = False
) -> Callable[[RouteHandler], RouteHandler]:
    """Return a decorator that adds a handler to ROUTES. `body_type` selects the validation."""

    def register_handler(handler: RouteHandler) -> RouteHandler:
        ROUTES.append(Route(method, path, handler, body_type, is_public))
        return handler

    return register_handler


# aiohttp matches routes in registration order, so the most frequent route is first.
@register_route("POST", "/interactions/{interaction_id}/{token}/callback", BodyType.CALLBACK)
def create_interaction_response(context: RequestContext) -> JsonObject:
    interaction, interaction_id = context.interaction, context.path_parameters["interaction_id"]
    if interaction is None or interaction.payload["id"] != interaction_id:
        raise ApiError(404, ErrorCode.UNKNOWN_INTERACTION, "Unknown interaction")
    callback_type = context.body["type"]
    message = interaction.handle_callback(
        callback_type, context.body.get("data") or {}, context.attachments
    )
    interaction_summary = {"id": interaction_id, "type": interaction.payload["type"]}
    resource = {"type": callback_type}
    if message:
        interaction_summary["response_message_id"] = str(message.id)
        interaction_summary["response_message_loading"] = message.is_loading
        interaction_summary["response_message_ephemeral"] = message.is_ephemeral
        resource["message"] = message.build_payload()
    return {"interaction": interaction_summary, "resource": resource}


@register_route("POST", _WEBHOOK_PATH, BodyType.FOLLOWUP)
def create_followup_message(context: RequestContext) -> JsonObject:
    interaction = _require_interaction(context)
    return interaction.create_followup(context.body, context.attachments).build_payload()


@register_route("GET", _WEBHOOK_MESSAGE_PATH)
def get_webhook_message(context: RequestContext) -> JsonObject:
    message_id = context.path_parameters["message_id"]
    return _require_interaction(context).get_message(message_id).build_payload()


@register_route("PATCH", _WEBHOOK_MESSAGE_PATH, BodyType.WEBHOOK_MESSAGE_EDIT)
def edit_webhook_message(context: RequestContext) -> JsonObject:
    message = _require_interaction(context).edit_message(
        context.path_parameters["message_id"], context.body, context.attachments
    )
    return message.build_payload()


@register_route("DELETE", _WEBHOOK_MESSAGE_PATH)
def delete_webhook_message(context: RequestContext) -> None:
    message_id = context.path_parameters["message_id"]
    _require_interaction(context).get_message(message_id).mark_deleted()


@register_route("POST", _CHANNEL_PATH + "/messages", BodyType.MESSAGE)
def create_channel_message(context: RequestContext) -> JsonObject:
    # Only interaction responses and follow-ups can be ephemeral.
    body = {**context.body, "flags": (context.body.get("flags") or 0) & ~EPHEMERAL_FLAG}
    channel = _require_channel(context)
    channel.check_accepts_messages()
    nonce: str = context.body["nonce"] if body.get("enforce_nonce") else ""
    if nonce in channel.messages_by_nonce:
        return channel.messages_by_nonce[nonce].build_payload()
    message = Message.create_in_channel(channel, channel.filter_embeds(body), context.attachments)
    if nonce:
        channel.messages_by_nonce[nonce] = message
    return message.build_payload()


@register_route("GET", _CHANNEL_MESSAGE_PATH)
def get_channel_message(context: RequestContext) -> JsonObject:
    return _require_channel_message(context).build_payload()


@register_route("PATCH", _CHANNEL_MESSAGE_PATH, BodyType.MESSAGE_EDIT)
def edit_channel_message(context: RequestContext) -> JsonObject:
    message = _require_channel_message(context)
    message.channel.check_unlocked()
    message.apply_edit(message.channel.filter_embeds(context.body), context.attachments)
    return message.build_payload()


@register_route("DELETE", _CHANNEL_MESSAGE_PATH)
def delete_channel_message(context: RequestContext) -> None:
    _require_channel_message(context).mark_deleted()


@register_route("GET", _CHANNEL_PATH)
def get_channel(context: RequestContext) -> JsonObject:
    return payloads.build_channel(_require_channel(context))


@register_route("GET", "/users/@me")
def get_current_user(context: RequestContext) -> JsonObject:
    return payloads.BOT_USER


@register_route("GET", "/oauth2/applications/@me")
def get_current_application(context: RequestContext) -> JsonObject:
    return payloads.build_application(context.discord.application_id)


@register_route("GET", "/gateway/bot")
def get_gateway_info(context: RequestContext) -> JsonObject:
    return {
        "url": build_gateway_url(context.base_url),
        "shards": 1,
        "session_start_limit": {
            "total": 1000,
            "remaining": 1000,
            "reset_after": 0,
            "max_concurrency": 1,
        },
    }


@register_route("GET", _COMMANDS_PATH)
def get_commands(context: RequestContext) -> list[JsonObject]:
    return context.discord.registered_commands


@register_route("PUT", _COMMANDS_PATH, BodyType.COMMANDS)
def overwrite_commands(context: RequestContext) -> list[JsonObject]:
    # A name is unique only within its command type.
    ids_by_type = {
        command_type: context.discord.get_command_ids(command_type) for command_type in CommandType
    }
    definitions = [
        {
            "description": "",
            **command,
            "id": ids_by_type[get_command_type(command)].get(command["name"])
            or str(generate_snowflake()),
            "application_id": context.path_parameters["application_id"],
        }
        for command in context.body
    ]
    context.discord.register_commands(definitions)
    return definitions


@register_route("GET", r"/attachments/{attachment_id:\d+}", is_public=True)
def download_attachment(context: RequestContext) -> Attachment:
    attachment = context.discord.attachments.get(int(context.path_parameters["attachment_id"]))
    if attachment is None:
        raise ApiError(404, ErrorCode.GENERAL_ERROR, "404: Not Found")
    return attachment


def _require_interaction(context: RequestContext) -> Interaction:
    if context.interaction is None:
        raise ApiError(401, ErrorCode.INVALID_WEBHOOK_TOKEN, "Invalid Webhook Token")
    return context.interaction


def _require_channel(context: RequestContext) -> Channel:
    channel = context.discord.channels.get(int(context.path_parameters["channel_id"]))
    if channel is None:
        raise ApiError(404, ErrorCode.UNKNOWN_CHANNEL, "Unknown Channel")
    channel.check_route_access()
    return channel


def _require_channel_message(context: RequestContext) -> Message:
    channel = _require_channel(context)
    message = context.discord.messages.get(int(context.path_parameters["message_id"]))
    if message is None or message.channel is not channel or message.is_ephemeral:
        raise ApiError(404, ErrorCode.UNKNOWN_MESSAGE, "Unknown Message")
    message.check_access()
    return message
