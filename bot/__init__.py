"""A Discord bot that tracks Determination and related state for 2d20 games."""
