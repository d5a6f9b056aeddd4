"""A terminal client for the bot on the fake Discord, which needs no token: `make play`."""
