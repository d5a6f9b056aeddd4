"""Tracking which message is a mission's board."""
from bot.models import Mission
from bot.models.locations import MessageLocation


def find_board_location(mission: Mission) -> MessageLocation | None:
    if mission.board_channel_id and mission.board_message_id:
        return MessageLocation(mission.board_channel_id, mission.board_message_id)
    return None


def register_board(mission: Mission, location: MessageLocation) -> MessageLocation | None:
    """Store the newer of `location` and the current board location, and return the older."""
    stored_location = find_board_location(mission)
    # Message ids increase with time, and two new boards can be registered out of order.
    if stored_location and stored_location.message_id > location.message_id:
        return location
    mission.board_channel_id, mission.board_message_id = location
    return stored_location
