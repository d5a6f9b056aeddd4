"""The entry point of `python -m bot` and of the `determination-bot` console script."""
from bot.cli import run_cli


def main() -> None:
    """Run the CLI. Installed scripts import this name, and `git pull` does not regenerate them."""
    run_cli()


if __name__ == "__main__":
    main()
