"""Redirects discord.py to the fake Discord. Python imports `sitecustomize` at startup."""

import os
from contextlib import suppress

URL_VARIABLE = "FAKE_DISCORD_URL"


def build_gateway_url(base_url: str) -> str:
    """Return the WebSocket URL of the gateway served at `base_url`."""
    return base_url.replace("http", "ws", 1) + "/gateway"


def set_api_urls(rest_url: str, gateway_url: str) -> tuple[str, str]:
    """Set discord.py's REST and gateway URLs, and return the previous values."""
    from discord.gateway import DiscordWebSocket
    from discord.http import Route
    from yarl import URL

    previous_urls = Route.BASE, str(DiscordWebSocket.DEFAULT_GATEWAY)
    Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = rest_url, URL(gateway_url)
    return previous_urls


if __name__ == "sitecustomize" and URL_VARIABLE in os.environ:
    # `make run` also starts interpreters without discord.py, such as the one that installs it.
    with suppress(ImportError):
        set_api_urls(os.environ[URL_VARIABLE], build_gateway_url(os.environ[URL_VARIABLE]))
