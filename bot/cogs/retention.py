"""Detecting guilds that removed the bot, and erasing their data after the retention period."""
import asyncio
import logging
from functools import partial
from typing import Callable

import discord
from discord.ext import commands, tasks

from bot.service import erasure, guilds
from bot.service.actor import Actor
from bot.service.game_service import GameService, Result
from bot.service.guilds import RetentionStatus
from bot.service.jobs import Job
from bot.service.unit_of_work import UnitOfWork
from bot.ui.error_logging import log_failure

logger = logging.getLogger(__name__)


class RetentionCog(commands.Cog):
    def __init__(self, client: discord.AutoShardedClient, service: GameService) -> None:
        self._client, self._service = client, service
        self._update_lock = asyncio.Lock()
        self._guilds_at_disconnect: dict[int, list[discord.Guild]] = {}
        # Guilds that removed the bot during a disconnect, and that discord.py still caches.
        self._stale_guilds: dict[int, discord.Guild] = {}

    async def cog_unload(self) -> None:
        self.sweep_guilds.cancel()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._guilds_at_disconnect[shard_id] = [
            guild for guild in self._client.guilds if guild.shard_id == shard_id
        ]

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        # A new session replaces the cached object of each current guild, and evicts no other.
        for guild in self._guilds_at_disconnect.pop(shard_id, ()):
            if self._client.get_guild(guild.id) is guild:
                self._stale_guilds[guild.id] = guild

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._mark_active(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._mark_removed(guild.id)

    @tasks.loop(hours=1)
    async def sweep_guilds(self) -> None:
        """Update every guild's retention status, and run a pending VACUUM."""
        await self._client.wait_until_ready()
        try:
            await self.update_retention_statuses()
            await self._service.database.run_pending_vacuum()
        except Exception as error:
            # An uncaught exception would stop the loop permanently.
            log_failure("The retention sweep", None, error)

    async def update_retention_statuses(self) -> None:
        """Record the joins and removals that sent no event, and erase expired guilds."""
        use_case = partial(guilds.get_retention_statuses, application_id=self._application_id)
        async with self._update_lock:
            for guild_id, status in (await self._service.read(Actor(guild_id=0), use_case)).items():
                if self._has_connected_shard(guild_id):
                    await self._update_retention_status(guild_id, status)

    async def _update_retention_status(self, guild_id: int, status: RetentionStatus) -> None:
        if self._is_member(guild_id):
            if status is not RetentionStatus.ACTIVE:
                await self._mark_active(guild_id)
        elif status is RetentionStatus.ACTIVE:
            await self._mark_removed(guild_id)
        elif status is RetentionStatus.EXPIRED:
            await self._erase_expired_guild(guild_id)

    @property
    def _application_id(self) -> int:
        assert self._client.application_id, "application_id is undefined before login"
        return self._client.application_id

    async def _mark_active(self, guild_id: int) -> None:
        await self._write_guild(guild_id, guilds.mark_guild_active)

    async def _mark_removed(self, guild_id: int) -> None:
        if await self._write_guild(guild_id, guilds.mark_guild_removed):
            logger.info(
                "Guild %s removed the bot. Its data is erased in %s days, unless the bot returns.",
                guild_id,
                guilds.RETENTION_DAYS,
            )

    async def _erase_expired_guild(self, guild_id: int) -> None:
        if not await self._write_guild(guild_id, guilds.confirm_guild_expiry):
            return
        job = Job(self._service, Actor(guild_id, can_manage_guild=True))
        progress = await erasure.prepare_guild_erasure(job)
        await job.write(partial(erasure.erase_guild_data, progress=progress))
        logger.info(
            "Erased guild %s, %s days after it removed the bot.", guild_id, guilds.RETENTION_DAYS
        )
        await self._service.database.truncate_wal()

    async def _write_guild(
        self, guild_id: int, use_case: Callable[[UnitOfWork, int], Result]
    ) -> Result:
        return await self._service.write(
            Actor(guild_id), lambda uow: use_case(uow, self._application_id)
        )

    def _is_member(self, guild_id: int) -> bool:
        # During an outage a guild stays in the cache, marked as unavailable.
        guild = self._client.get_guild(guild_id)
        return guild is not None and guild is not self._stale_guilds.get(guild_id)

    def _has_connected_shard(self, guild_id: int) -> bool:
        shard = self._client.get_shard((guild_id >> 22) % (self._client.shard_count or 1))
        return shard is not None and not shard.is_closed()
