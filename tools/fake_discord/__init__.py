"""A fake Discord gateway and REST API on 127.0.0.1, to which unmodified discord.py connects.

    async with FakeDiscord() as discord, BotProcess(discord, working_directory):
        gm = discord.add_guild().add_member("gm", can_manage_guild=True)
        board_response = await gm.run_command("mission start", title="The Silent Relay")
        modal_response = await gm.click_button(board_response, "Join")
"""

from .errors import ApiError, ClientValidationError, ResponseTimeoutError
from .guild import Channel, Guild, Role
from .member import Member
from .message import Attachment, Message
from .modal import InputField, Modal
from .process import BotProcess
from .response import InteractionResponse
from .server import FakeDiscord

__all__ = [
    "ApiError",
    "Attachment",
    "BotProcess",
    "Channel",
    "ClientValidationError",
    "FakeDiscord",
    "Guild",
    "InputField",
    "InteractionResponse",
    "Member",
    "Message",
    "Modal",
    "ResponseTimeoutError",
    "Role",
]
