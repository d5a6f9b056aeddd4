"""The base class of errors that are displayed to users."""


class RuleError(Exception):
    """A rejected action. The message is plain text that states the cause and the next step."""
