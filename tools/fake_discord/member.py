"""A guild member, and the interactions that the Discord client sends on the member's behalf."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from . import payloads
from .errors import ClientValidationError, format_names
from .interaction import Interaction
from .message import Message, get_button_label
from .modal import FieldValue, InputField, Modal
from .protocol import (
    DEFAULT_PERMISSIONS,
    MANAGE_GUILD_PERMISSION,
    CommandType,
    ComponentType,
    InteractionType,
    JsonObject,
    generate_snowflake,
)
from .response import InteractionResponse

if TYPE_CHECKING:
    from .commands import OptionValue
    from .guild import Channel, Guild, Role
    from .server import FakeDiscord

_SECONDARY_BUTTON_STYLE = 2


@dataclass(eq=False)
class Member:
    """A guild member who sends interactions from `channel`.

    Every `message` or `modal` parameter also accepts the InteractionResponse that contains one.
    `should_skip_visibility_check=True` allows a message or modal that the member cannot view.
    """

    id: int
    name: str
    channel: Channel
    can_manage_guild: bool
    roles: list[Role]
    # A mobile client caches submitted field values by the modal's custom id. None for desktop.
    mobile_modal_cache: dict[str, dict[str, FieldValue]] | None = None

    @property
    def guild(self) -> Guild:
        return self.channel.guild

    @property
    def discord(self) -> FakeDiscord:
        return self.channel.discord

    def copy_to_channel(self, channel: Channel) -> Member:
        """Return a copy of this member that sends interactions from `channel`."""
        return replace(self, channel=channel)

    def copy_to_mobile(self) -> Member:
        """Return a copy of this member that uses a mobile client."""
        return replace(self, mobile_modal_cache={})

    def build_payload(self) -> JsonObject:
        """Return the API's guild member object."""
        permissions = DEFAULT_PERMISSIONS
        if self.can_manage_guild:
            permissions |= MANAGE_GUILD_PERMISSION
        user = payloads.build_user(self.id, self.name)
        return payloads.build_member(user, self.roles, permissions)

    async def run_command(
        self, command_name: str, /, **option_values: OptionValue
    ) -> InteractionResponse:
        """Invoke the slash command `command_name`. Options whose value is None are omitted."""
        command = self.discord.get_command(command_name)
        interaction_data = command.build_invocation_data(self.discord, option_values)
        return await self._send_interaction(InteractionType.APPLICATION_COMMAND, interaction_data)

    async def run_context_menu(
        self, command_name: str, target: Member | Message | InteractionResponse
    ) -> InteractionResponse:
        """Invoke a user command from `channel`, or a message command from the message's channel."""
        if isinstance(target, Member):
            sender, command_type = self, CommandType.USER
        else:
            target = _extract_message(target)
            self._check_visibility(target)
            sender, command_type = self._get_sender(target.channel), CommandType.MESSAGE
        command = self.discord.get_context_menu(command_name, command_type)
        return await sender._send_interaction(
            InteractionType.APPLICATION_COMMAND, command.build_invocation_data(target)
        )

    async def send_message(self, content: str, proxy_name: str | None = None) -> Message:
        """Post `content` in `channel`. With `proxy_name`, a webhook posts it under that name."""
        if self.channel.is_forum or self.channel.is_locked or self.channel.is_deleted:
            raise ClientValidationError(f"Channel #{self.channel.name} accepts no messages.")
        message = Message.create_in_channel(self.channel, {"content": content})
        if proxy_name is None:
            message.author = payloads.build_user(self.id, self.name)
        else:
            message.webhook_id = generate_snowflake()
            message.author = payloads.build_webhook_user(message.webhook_id, proxy_name)
        await self.guild.flush_events()
        return message

    async def send_autocomplete(
        self,
        command_name: str,
        option_name: str,
        partial_value: str = "",
        /,
        **option_values: OptionValue,
    ) -> InteractionResponse:
        """Send an autocomplete interaction for `option_name`, and return the full response."""
        interaction_data = self.discord.get_command(command_name).build_autocomplete_data(
            self.discord, option_name, partial_value, option_values
        )
        return await self._send_interaction(InteractionType.AUTOCOMPLETE, interaction_data)

    async def request_autocomplete(
        self,
        command_name: str,
        option_name: str,
        partial_value: str = "",
        /,
        **option_values: OptionValue,
    ) -> list[JsonObject]:
        """Return the choices for `option_name`, given the other options in `option_values`."""
        response = await self.send_autocomplete(
            command_name, option_name, partial_value, **option_values
        )
        assert response.choices is not None, "An autocomplete response must contain choices"
        return response.choices

    async def click_button(
        self,
        message: Message | InteractionResponse,
        label: str,
        should_skip_visibility_check: bool = False,
    ) -> InteractionResponse:
        """Click the first enabled button of `message` whose label is `label`."""
        message = _extract_message(message)
        if not should_skip_visibility_check:
            self._check_visibility(message)
        enabled_buttons = _get_enabled_components(message, ComponentType.BUTTON)
        for button in enabled_buttons:
            if get_button_label(button) == label:
                return await self._send_component_interaction(button, message)
        reason = "is not clickable" if label in message.button_labels else "does not exist"
        raise ClientValidationError(
            f'Button "{label}" {reason}. '
            f"Buttons: {format_names(map(get_button_label, enabled_buttons))}. "
            f"Message: {message.text!r}"
        )

    async def select_options(
        self,
        message: Message | InteractionResponse,
        labels: FieldValue,
        should_skip_visibility_check: bool = False,
    ) -> InteractionResponse:
        """Select `labels` in the first string select of `message` that accepts them."""
        message = _extract_message(message)
        if not should_skip_visibility_check:
            self._check_visibility(message)
        last_error = ClientValidationError(f"Message has no select menu: {message.text!r}")
        for select in _get_enabled_components(message, ComponentType.STRING_SELECT):
            field = InputField(select, select.get("placeholder", "Select menu"))
            try:
                values = field.validate_input(labels)
            except ClientValidationError as error:
                last_error = error
            else:
                return await self._send_component_interaction(select, message, values=values)
        raise last_error

    async def submit_modal(
        self,
        modal: Modal | InteractionResponse,
        inputs: Mapping[str, FieldValue | None] | None = None,
        should_skip_visibility_check: bool = False,
    ) -> InteractionResponse:
        """Submit `modal` with `inputs` by label. Omitted fields keep their default values."""
        modal = _extract_modal(modal)
        if modal.member.id != self.id and not should_skip_visibility_check:
            raise ClientValidationError(f"The modal is visible only to {modal.member.name}.")
        values = modal.build_values(inputs or {})
        if self.mobile_modal_cache is not None:
            self.mobile_modal_cache[modal.custom_id] = values
        return await self._get_sender(modal.member.channel).submit_custom_id(
            modal.custom_id, values, modal.source_message
        )

    async def click_custom_id(
        self, custom_id: str, message: Message | InteractionResponse | None = None
    ) -> InteractionResponse:
        """Send a button click from `channel`, whether or not a message contains `custom_id`."""
        button = {
            "type": ComponentType.BUTTON,
            "style": _SECONDARY_BUTTON_STYLE,
            "label": "Button",
            "custom_id": custom_id,
        }
        button_body = {"components": [{"type": ComponentType.ACTION_ROW, "components": [button]}]}
        if message is None:
            message = Message(self.channel)
            message.update_body(button_body)
            self.discord.messages[message.id] = message
        message = _extract_message(message)
        # discord.py ignores a click unless the interaction's message contains the button.
        message_overrides = None if custom_id in message.custom_ids else button_body
        interaction_data = {"custom_id": custom_id, "component_type": ComponentType.BUTTON}
        return await self._send_interaction(
            InteractionType.MESSAGE_COMPONENT, interaction_data, message, message_overrides
        )

    async def submit_custom_id(
        self,
        custom_id: str,
        values: Mapping[str, FieldValue] | Modal | InteractionResponse,
        message: Message | InteractionResponse | None = None,
    ) -> InteractionResponse:
        """Send a modal submission from `channel`, without client-side validation.

        `values` maps field custom ids to values, or is a modal whose default values are sent.
        """
        if isinstance(values, (Modal, InteractionResponse)):
            modal = _extract_modal(values)
            values = modal.build_values({}, should_validate=False)
            message = message or modal.source_message
        components = [
            payloads.build_submitted_field(field_id, value) for field_id, value in values.items()
        ]
        return await self._send_interaction(
            InteractionType.MODAL_SUBMIT,
            {"custom_id": custom_id, "components": components},
            _extract_message(message) if message else None,
        )

    def _check_visibility(self, message: Message) -> None:
        if message.is_deleted or not message.is_visible_to(self):
            raise ClientValidationError(f"Message is not visible to {self.name}: {message.text!r}")

    def _get_sender(self, channel: Channel) -> Member:
        """Return this member in `channel`, or unchanged if `channel` is in another guild."""
        return self.copy_to_channel(channel) if channel.guild is self.guild else self

    async def _send_component_interaction(
        self, component: JsonObject, message: Message, **extra_data: FieldValue
    ) -> InteractionResponse:
        interaction_data = {
            "custom_id": component["custom_id"],
            "component_type": component["type"],
            **extra_data,
        }
        return await self._get_sender(message.channel)._send_interaction(
            InteractionType.MESSAGE_COMPONENT, interaction_data, message
        )

    async def _send_interaction(
        self,
        interaction_type: InteractionType,
        interaction_data: JsonObject,
        source_message: Message | None = None,
        message_overrides: JsonObject | None = None,
    ) -> InteractionResponse:
        if self.channel.is_deleted:
            raise ClientValidationError(f"Channel #{self.channel.name} is deleted.")
        if self.channel.is_forum:
            raise ClientValidationError(f"Channel #{self.channel.name} is a forum: use a post.")
        if not (self.guild.has_bot and self.guild.is_available):
            raise ClientValidationError(f"The bot is unavailable in {self.guild.name}.")
        payload = payloads.build_interaction(self, interaction_type, interaction_data)
        if source_message:
            payload["message"] = source_message.build_payload() | (message_overrides or {})
        return await Interaction(self, payload, source_message).deliver_to_bot()


def _get_enabled_components(message: Message, component_type: ComponentType) -> list[JsonObject]:
    """Return the components that can trigger an interaction, which excludes link buttons."""
    return [
        component
        for component in message.get_components(component_type)
        if "custom_id" in component and not component.get("disabled")
    ]


def _extract_message(source: Message | InteractionResponse) -> Message:
    if not isinstance(source, InteractionResponse):
        return source
    if source.message is None:
        raise ClientValidationError(f"Response has no message: {source!r}")
    return source.message


def _extract_modal(source: Modal | InteractionResponse) -> Modal:
    if not isinstance(source, InteractionResponse):
        return source
    if source.modal is None:
        raise ClientValidationError(f"Response has no modal: {source!r}")
    return source.modal
