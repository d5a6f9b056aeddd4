"""Deferring an interaction, and tracking whether it can still be acknowledged."""
import asyncio
import logging
import time

import discord

from bot.ui.error_logging import log_failure
from bot.ui.request_errors import DISCORD_REQUEST_ERRORS, ErrorCode, get_error_code, retry_request

logger = logging.getLogger(__name__)


class Acknowledgement:
    """A clock only decides when to defer. Discord's answer decides whether it was too late."""

    def __init__(
        self,
        interaction: discord.Interaction,
        defer_timeout_seconds: float,
        deferral_semaphore: asyncio.Semaphore,
    ) -> None:
        self._interaction = interaction
        self._deferral_time = time.monotonic() + defer_timeout_seconds
        self._deferral_semaphore = deferral_semaphore
        self._deferral_lock = asyncio.Lock()
        self.has_attempted_deferral = False
        self.is_deferred = False
        # True once Discord has rejected the interaction as unknown.
        self.is_expired = False

    @property
    def seconds_until_deferral(self) -> float:
        return max(0, self._deferral_time - time.monotonic())

    @property
    def is_assured(self) -> bool:
        """Whether the interaction is deferred, or has ample time for an initial response."""
        return self.is_deferred or self.seconds_until_deferral > 0

    async def defer_response(self) -> None:
        """Defer, or await the earlier attempt. Without a message, this creates a placeholder."""
        async with self._deferral_lock:
            if self.has_attempted_deferral:
                return
            self.has_attempted_deferral = True
            response, has_placeholder = self._interaction.response, not self._interaction.message
            try:
                async with self._deferral_semaphore:
                    await retry_request(
                        lambda: response.defer(ephemeral=True, thinking=has_placeholder)
                    )
                self.is_deferred = True
            except DISCORD_REQUEST_ERRORS as error:
                self.record_error(error)
                if not self.is_deferred:
                    logger.warning("Deferring an interaction failed: %s", error)
            except Exception as error:
                log_failure("Deferring an interaction", self._interaction.guild_id, error)

    def record_error(self, error: Exception) -> None:
        """Update the state from the error of a deferral or of another initial response."""
        code = get_error_code(error)
        if code == ErrorCode.UNKNOWN_INTERACTION:
            self.is_expired = True
        # Discord applied a deferral whose HTTP response was lost.
        elif code == ErrorCode.ALREADY_ACKNOWLEDGED and self.has_attempted_deferral:
            self.is_deferred = True
