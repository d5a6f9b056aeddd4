"""Listeners for deleted channels and reopened threads."""
import discord
from discord.ext import commands

from bot.cogs.base import BaseCog
from bot.service import erasure, mission_channels
from bot.service.actor import Actor
from bot.service.jobs import Job
from bot.service.unit_of_work import UnitOfWork


class ChannelEventCog(BaseCog):
    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._handle_deletion(Actor(channel.guild.id, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        actor = Actor(event.guild_id, event.thread_id, parent_channel_id=event.parent_id)
        await self._handle_deletion(actor)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """Update a board that could not be edited while its thread was archived."""
        if event.data["thread_metadata"]["archived"]:
            return
        actor = Actor(event.guild_id, event.thread_id, parent_channel_id=event.parent_id)
        mission = await self.dispatcher.service.read(actor, lambda uow: uow.missions.find_running())
        if mission and mission.board_channel_id == event.thread_id:
            self.dispatcher.boards.schedule_update(event.guild_id, mission.id)

    async def _handle_deletion(self, actor: Actor) -> None:
        def apply_deletion(uow: UnitOfWork) -> UnitOfWork:
            mission_channels.handle_channel_deletion(uow)
            return uow

        job = Job(self.dispatcher.service, actor)
        if not await job.read(lambda uow: uow.missions.list_running_in_current_channel()):
            return
        for mission in await job.read(mission_channels.list_missions_ended_by_deletion):
            await erasure.prepare_mission_end(job, mission.id)
        for mission_id in (await job.write(apply_deletion)).stale_board_ids:
            self.dispatcher.boards.schedule_update(actor.guild_id, mission_id)
