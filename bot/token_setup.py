"""Interactive setup of the Discord token on the first run."""
import sys
from getpass import getpass

from dotenv import set_key

from bot.settings import ENV_FILE_PATH, parse_token
from bot.storage.errors import SettingsError

DEVELOPER_PORTAL_URL = "https://discord.com/developers/applications"
TOKEN_INSTRUCTIONS = f"""\
The bot requires a Discord token. To create one:

  1. Open {DEVELOPER_PORTAL_URL} and click New Application.
  2. Enter the name that your players will see.
  3. On its Bot page, click Reset Token and copy the token. Leave the intents disabled."""
MISSING_TOKEN_MESSAGE = (
    f"{TOKEN_INSTRUCTIONS}\n  4. Set DISCORD_TOKEN=<token> in {ENV_FILE_PATH} or the environment."
)


class TokenRejectedError(SettingsError):
    """Discord rejected the token."""

    def __init__(self, next_step: str = f"set DISCORD_TOKEN, usually in {ENV_FILE_PATH}") -> None:
        super().__init__(
            f"Discord rejected the token. Open your application at {DEVELOPER_PORTAL_URL}, "
            f"click Reset Token on its Bot page, copy the new token, and {next_step}."
        )


def prompt_for_token() -> str:
    """Prompt until the input is a well-formed token. Raise `SettingsError` without a TTY."""
    if not sys.stdin.isatty():
        raise SettingsError(MISSING_TOKEN_MESSAGE)
    print(TOKEN_INSTRUCTIONS, end="\n\n", file=sys.stderr)
    while True:
        try:
            return parse_token(getpass("Paste the token (input is hidden): "))
        except ValueError as error:
            print(f"Invalid token: {error}.", file=sys.stderr)
        except EOFError:
            raise SettingsError("No token was entered.") from None


def save_token(token: str) -> None:
    """Set DISCORD_TOKEN in `.env`, and make that file accessible only to its owner."""
    ENV_FILE_PATH.touch()
    ENV_FILE_PATH.chmod(0o600)
    set_key(ENV_FILE_PATH, "DISCORD_TOKEN", token, quote_mode="never")
