"""Sends the interactions of one mission, validates each response and reports it as a Sample."""

from collections.abc import Awaitable

from tools.benchmarks.responses import (
    MODAL_PREFIX,
    check_response,
    get_action_name,
    get_latency_seconds,
)
from tools.benchmarks.ruleset_inputs import RulesetInputs
from tools.benchmarks.samples import Sample, SampleCallback
from tools.fake_discord import Guild, InteractionResponse, Member
from tools.fake_discord.commands import OptionValue
from tools.fake_discord.protocol import RequestLine

CREW_NAMES = ("Ilsa", "Tovan", "Marek", "Oriel", "Pell")
# The last player's second character, which does not join the mission.
NON_PARTICIPANT_NAME = "Quill"

# An interaction that is sent when it is awaited.
PendingInteraction = Awaitable[InteractionResponse]


class MissionDriver:
    """Adds a GM and one player per name in CREW_NAMES to `guild`.

    `sample_callback` is awaited after each measurement, once the bot has read the HTTP response.
    """

    # Both are assigned by the `set_up_mission` scenario.
    board: InteractionResponse
    mission_id: int

    def __init__(
        self, guild: Guild, inputs: RulesetInputs, sample_callback: SampleCallback | None = None
    ) -> None:
        self.guild = guild
        self.inputs = inputs
        self.sample_callback = sample_callback
        self.gm = guild.add_member("gm", can_manage_guild=True)
        self.players = [guild.add_member(f"player of {name}") for name in CREW_NAMES]

    async def measure_write(
        self,
        interaction: PendingInteraction,
        *expected_texts: str,
        variant: str = "",
        is_ephemeral: bool = False,
    ) -> InteractionResponse:
        """Measure an interaction that writes to the database. See `check_response`."""
        return await self._measure_interaction(
            interaction, expected_texts, variant, is_ephemeral, is_write=True
        )

    async def measure_read(
        self,
        interaction: PendingInteraction,
        *expected_texts: str,
        variant: str = "",
        is_ephemeral: bool = False,
    ) -> InteractionResponse:
        """Measure an interaction that does not write to the database. See `check_response`."""
        return await self._measure_interaction(
            interaction, expected_texts, variant, is_ephemeral, is_write=False
        )

    async def measure_modal(
        self, interaction: PendingInteraction, variant: str = ""
    ) -> InteractionResponse:
        """Measure an interaction that opens a modal."""
        return await self.measure_read(interaction, MODAL_PREFIX, variant=variant)

    async def measure_autocomplete(
        self,
        member: Member,
        command_name: str,
        option_name: str,
        expected_choice: str,
        /,
        **option_values: OptionValue,
    ) -> None:
        """Measure autocomplete with an empty partial value, which matches the most choices."""
        interaction = member.send_autocomplete(command_name, option_name, "", **option_values)
        await self.measure_read(interaction, expected_choice)

    async def click_new_button(
        self, member: Member, response: InteractionResponse, label: str
    ) -> InteractionResponse:
        """Click a button that an update added. A background edit can remove it temporarily."""
        await self.guild.discord.wait_until(lambda: label in response.button_labels)
        return await member.click_button(response, label)

    async def _measure_interaction(
        self,
        interaction: PendingInteraction,
        expected_texts: tuple[str, ...],
        variant: str,
        is_ephemeral: bool,
        is_write: bool,
    ) -> InteractionResponse:
        requests = self.guild.discord.requests
        start_index = len(requests)
        response = await interaction
        new_requests = requests[start_index:]
        request_count = sum(not _is_background_edit(request) for request in new_requests)
        if _is_overwritten_update(response, new_requests):
            # An error is never an update, so this interaction succeeded.
            expected_texts = ()
        check_response(response, *expected_texts, is_ephemeral=is_ephemeral)
        await self.guild.flush_events()
        if self.sample_callback:
            sample = Sample(
                action=get_action_name(response),
                variant=variant,
                ruleset_name=self.inputs.short_name,
                is_write=is_write,
                latency_seconds=get_latency_seconds(response),
                request_count=request_count,
                has_file=bool(response.files),
            )
            await self.sample_callback(sample)
        return response


def _is_background_edit(request: RequestLine) -> bool:
    """Detect a debounced edit of a board or card, which no response waits for."""
    return request.method == "PATCH" and not request.path.endswith("@original")


def _is_overwritten_update(response: InteractionResponse, requests: list[RequestLine]) -> bool:
    """Return whether one of `requests` is a background edit of the message that was updated."""
    if not (response.is_update and response.message):
        return False
    path_suffix = f"/{response.message.id}"
    return any(
        _is_background_edit(request) and request.path.endswith(path_suffix) for request in requests
    )
