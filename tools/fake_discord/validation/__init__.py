"""Validates request bodies against Discord's documented limits and OpenAPI schemas."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from ..errors import create_invalid_body_error
from ..protocol import CallbackType
from . import openapi
from .commands import validate_autocomplete_result, validate_commands
from .components import validate_modal
from .messages import validate_attachments, validate_message

__all__ = ["BodyType", "validate_attachments", "validate_body"]


class BodyType(Enum):
    CALLBACK = auto()
    COMMANDS = auto()
    MESSAGE = auto()
    MESSAGE_EDIT = auto()
    FOLLOWUP = auto()
    WEBHOOK_MESSAGE_EDIT = auto()


# (validator of the documented limits, OpenAPI schema name)
_ValidationRule = tuple[Callable[..., None], str]

_BODY_RULES: dict[BodyType, _ValidationRule] = {
    BodyType.COMMANDS: (validate_commands, "ApplicationCommandUpdateRequest"),
    BodyType.MESSAGE: (validate_message, "MessageCreateRequest"),
    BodyType.MESSAGE_EDIT: (validate_message, "MessageEditRequestPartial"),
    BodyType.FOLLOWUP: (validate_message, "IncomingWebhookRequestPartial"),
    BodyType.WEBHOOK_MESSAGE_EDIT: (validate_message, "IncomingWebhookUpdateRequestPartial"),
}
_CREATE_MESSAGE_RULE = (validate_message, "CreateMessageInteractionCallbackRequest")
_UPDATE_MESSAGE_RULE = (validate_message, "UpdateMessageInteractionCallbackRequest")
_CALLBACK_RULES: dict[CallbackType, _ValidationRule] = {
    CallbackType.CHANNEL_MESSAGE: _CREATE_MESSAGE_RULE,
    CallbackType.DEFERRED_CHANNEL_MESSAGE: _CREATE_MESSAGE_RULE,
    CallbackType.DEFERRED_UPDATE_MESSAGE: _UPDATE_MESSAGE_RULE,
    CallbackType.UPDATE_MESSAGE: _UPDATE_MESSAGE_RULE,
    CallbackType.AUTOCOMPLETE_RESULT: (
        validate_autocomplete_result,
        "ApplicationCommandAutocompleteCallbackRequest",
    ),
    CallbackType.MODAL: (validate_modal, "ModalInteractionCallbackRequest"),
}


def validate_body(body_type: BodyType, body: Any) -> None:
    """Raise ApiError if Discord would reject `body`, which is arbitrary parsed JSON."""
    try:
        if body_type is BodyType.CALLBACK:
            validate_limits, schema_name = _CALLBACK_RULES[body["type"]]
            validate_limits(body.get("data") or {})
        else:
            validate_limits, schema_name = _BODY_RULES[body_type]
            validate_limits(body)
    except (AttributeError, KeyError, TypeError) as error:
        detail = f"a key is missing or has the wrong type: {error!r}"
        raise create_invalid_body_error(detail) from error
    for instance in body if body_type is BodyType.COMMANDS else [body]:
        openapi.validate_instance(schema_name, instance)
