"""Adapting the service's autocomplete providers to discord.py callbacks."""
from contextlib import suppress
from typing import Callable, Coroutine

import discord
from discord.app_commands import Choice

from bot.rules.matching import Option
from bot.ui.builders import MAX_OPTION_COUNT, MAX_OPTION_LENGTH
from bot.ui.dispatcher import InteractionDispatcher
from bot.ui.error_logging import log_failure
from bot.ui.markup import truncate_utf16
from bot.ui.request_errors import CONNECTION_ERRORS

AutocompleteCallback = Callable[
    [discord.Interaction, str], Coroutine[object, object, list[Choice[str]]]
]


def create_autocomplete(
    provider: Callable[..., list[Option]], *option_names: str
) -> AutocompleteCallback:
    """Create a callback that calls `provider(uow, query, *values of option_names)`."""

    async def list_choices(interaction: discord.Interaction, query: str) -> list[Choice[str]]:
        dispatcher: InteractionDispatcher = getattr(interaction.client, "dispatcher")
        context = dispatcher.create_context(interaction)
        option_values = [getattr(interaction.namespace, name) or None for name in option_names]
        try:
            context.rate_limiter.check_rate_limit(context.actor.user_id, is_autocomplete=True)
            options = await context.read(lambda uow: provider(uow, query, *option_values))
        except Exception as error:
            # An autocomplete response cannot show an error. The command will report it.
            log_failure("Autocomplete", context.actor.guild_id, error)
            return []
        return [
            Choice(
                name=truncate_utf16(option.label, MAX_OPTION_LENGTH),
                value=truncate_utf16(option.value, MAX_OPTION_LENGTH),
            )
            for option in options[:MAX_OPTION_COUNT]
        ]

    async def send_choices(interaction: discord.Interaction, query: str) -> list[Choice[str]]:
        choices = await list_choices(interaction, query)
        with suppress(*CONNECTION_ERRORS):
            await interaction.response.autocomplete(choices)
        # discord.py sends these only if no response has succeeded, which retries the request.
        return choices

    return send_choices
