"""A read-eval-print loop that sends interactions as any member of a guild."""

import asyncio
from contextlib import suppress

from tools.fake_discord import (
    ClientValidationError,
    Guild,
    InputField,
    InteractionResponse,
    Message,
    Modal,
    ResponseTimeoutError,
)
from tools.fake_discord.protocol import ComponentType, JsonObject
from tools.playground.command_parser import (
    convert_option_text,
    find_entity,
    format_usage,
    parse_command_line,
)
from tools.playground.modal_prompts import (
    LineReader,
    TextWriter,
    enumerate_labels,
    parse_selection,
    prompt_for_inputs,
)
from tools.playground.rendering import render_message, render_modal

HELP_TEXT = """\
/command option:value   Run a command. End a value with ? to list its choices.
Join                    Click that button, on the latest message that has it.
2                       Click the second button of the latest message with buttons.
choose NAME             Select an option in the latest select menu.
say TEXT                Post a message. "say Ilsa: TEXT" posts it through a proxy named Ilsa.
apps COMMAND [@NAME]    Run a context menu command on that member, or else on the latest post.
as NAME                 Switch to that member. An unknown name creates a member.
look                    Print the current state of the latest messages.
help, quit
In a modal, a blank line keeps a field's value, - clears it and /cancel closes the modal."""
IDLE_INTERVAL_SECONDS = 0.1
RECENT_MESSAGE_COUNT = 3


class PlaygroundShell:
    """Reads input with `read_line`, and passes output of `width` columns to `write_text`."""

    def __init__(
        self, guild: Guild, read_line: LineReader, write_text: TextWriter, width: int
    ) -> None:
        self._guild = guild
        self._discord = guild.discord
        self._read_line = read_line
        self._write_text = write_text
        self._width = width
        self._member = (
            guild.members[0] if guild.members else guild.add_member("gm", can_manage_guild=True)
        )
        self._latest_post: Message | None = None
        # The edit count of each message when it was last printed, by message id.
        self._printed_edit_counts: dict[int, int] = {}

    async def run_loop(self) -> None:
        """Execute input lines until `quit` or EOF."""
        with suppress(EOFError):
            while True:
                line = (await self._read_line(f"{self._member.name}> ")).strip()
                if line.lower() == "quit":
                    return
                await self._execute_line(line)

    async def _execute_line(self, line: str) -> None:
        try:
            response = await self._dispatch_line(line)
            if response and response.modal:
                response = await self._submit_modal(response.modal)
        except (ClientValidationError, ResponseTimeoutError) as error:
            self._write_text(str(error))
            return
        if response and response.message:
            self._print_message(response.message)
            await self._wait_until_idle()
            self._print_message_changes()

    async def _dispatch_line(self, line: str) -> InteractionResponse | None:
        """Return the bot's response, or None if `line` is handled by the shell."""
        keyword, _, argument = line.partition(" ")
        if line.startswith("/"):
            return await self._run_command(line)
        if message_and_label := self._find_button(line):
            return await self._member.click_button(*message_and_label)
        if keyword.lower() == "choose" and argument:
            return await self._select_options(argument)
        if keyword.lower() == "apps" and argument:
            return await self._run_context_menu(argument)
        if keyword.lower() == "say" and argument:
            await self._send_post(argument)
        elif keyword.lower() == "as" and argument:
            self._switch_member(argument.strip())
        elif line.lower() == "look":
            for message in self._get_visible_messages()[-RECENT_MESSAGE_COUNT:]:
                self._print_message(message)
        elif line.lower() == "help":
            usage_lines = map(format_usage, self._discord.invocable_commands.values())
            self._write_text("\n".join([*usage_lines, "", HELP_TEXT]))
        elif line:
            raise ClientValidationError(
                f'No button "{line}" is visible to {self._member.name}. Type "help" for usage.'
            )
        return None

    def _switch_member(self, name: str) -> None:
        members_by_name = {member.name.lower(): member for member in self._guild.members}
        self._member = members_by_name.get(name.lower()) or self._guild.add_member(name)

    async def _send_post(self, text: str) -> None:
        proxy_name, _, content = text.partition(": ")
        self._latest_post = await self._member.send_message(
            content or text, proxy_name if content else None
        )
        self._print_message(self._latest_post)

    async def _run_context_menu(self, text: str) -> InteractionResponse:
        command_name, _, member_name = text.partition(" @")
        members = self._guild.members
        target = find_entity(members, member_name, "member") if member_name else self._latest_post
        if target is None:
            raise ClientValidationError('There is no post. Write one with "say TEXT".')
        return await self._member.run_context_menu(command_name, target)

    async def _run_command(self, line: str) -> InteractionResponse | None:
        """Run the command in `line`, or print an option's choices if its text ends with "?"."""
        command, option_texts = parse_command_line(self._discord, line)
        # In an option without choices, a trailing "?" is part of the value.
        queried_names = [
            name
            for name, text in option_texts.items()
            if text.endswith("?") and _has_choices(command.get_option(name))
        ]
        option_values = {
            name: convert_option_text(self._guild, command.get_option(name), text)
            for name, text in option_texts.items()
            if text and name not in queried_names
        }
        if not queried_names:
            return await self._member.run_command(command.name, **option_values)
        focused_name = queried_names[-1]
        choices = command.get_option(focused_name).get("choices")
        if not choices:
            partial_value = option_texts[focused_name].removesuffix("?")
            choices = await self._member.request_autocomplete(
                command.name, focused_name, partial_value, **option_values
            )
        self._write_text("\n".join(f"  {choice['name']}" for choice in choices) or "No choices.")
        return None

    def _find_button(self, line: str) -> tuple[Message, str] | None:
        """Return the message and label of the button whose label, or else position, is `line`."""
        messages = [
            message for message in reversed(self._get_visible_messages()) if message.button_labels
        ]
        for message in messages:
            for label in message.button_labels:
                if label.lower() == line.lower():
                    return message, label
        labels_by_position = enumerate_labels(messages[0].button_labels if messages else ())
        if line in labels_by_position:
            return messages[0], labels_by_position[line]
        return None

    async def _select_options(self, selection_text: str) -> InteractionResponse:
        for message in reversed(self._get_visible_messages()):
            if select_menus := message.get_components(ComponentType.STRING_SELECT):
                labels = parse_selection(InputField(select_menus[0], "Select menu"), selection_text)
                return await self._member.select_options(message, labels)
        raise ClientValidationError(f"No select menu is visible to {self._member.name}.")

    async def _submit_modal(self, modal: Modal) -> InteractionResponse:
        self._write_text(render_modal(modal, self._width))
        inputs = await prompt_for_inputs(modal, self._read_line, self._write_text)
        return await self._member.submit_modal(modal, inputs)

    async def _wait_until_idle(self) -> None:
        """Wait until the bot sends no request for IDLE_INTERVAL_SECONDS."""
        # The protocol has no event for the last follow-up or edit of an interaction.
        request_count = None
        while request_count != len(self._discord.requests):
            request_count = len(self._discord.requests)
            await asyncio.sleep(IDLE_INTERVAL_SECONDS)

    def _print_message_changes(self) -> None:
        """Print each new message, and the first line of each edited message."""
        for message in self._get_visible_messages():
            if message.id not in self._printed_edit_counts:
                self._print_message(message)
            elif message.edit_count > self._printed_edit_counts[message.id]:
                self._printed_edit_counts[message.id] = message.edit_count
                first_line = render_message(message, self._width).partition("\n")[0]
                self._write_text(f"(edited above: {first_line})\n")

    def _print_message(self, message: Message) -> None:
        self._printed_edit_counts[message.id] = message.edit_count
        self._write_text(render_message(message, self._width) + "\n")

    def _get_visible_messages(self) -> list[Message]:
        return [
            message
            for message in self._discord.messages.values()
            if message.is_visible_to(self._member) and not message.is_deleted
        ]


def _has_choices(option: JsonObject) -> bool:
    return bool(option.get("autocomplete") or option.get("choices"))
