"""Configuration of the host's log."""
import logging


def configure_logging(log_level: str) -> None:
    # Below WARNING, libraries log gateway payloads and SQL parameters, which contain game text.
    library_level = max(logging.getLevelName(log_level), logging.WARNING)
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=library_level
    )
    logging.getLogger("bot").setLevel(log_level)
