"""Tests of the slash commands, buttons and modals, through the fake Discord."""
