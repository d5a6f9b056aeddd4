"""Slash commands and component handlers: read the options, call the service, render the result.

Discord displays a command's docstring as the descriptions of the command and its options.
"""
