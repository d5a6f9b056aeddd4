"""Every command, button, modal and autocomplete, attempted by unauthorized users."""
