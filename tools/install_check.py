"""Install the HEAD commit from its git URL, and run that bot against the fake Discord.

pip builds a wheel from the URL, so this also verifies the wheel's contents. It requires access to
the package index, so it runs in CI and not in the test suite.
"""
import asyncio
import subprocess
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.fake_discord import BotProcess, FakeDiscord

REPOSITORY_DIRECTORY = Path(__file__).parents[1]


def install_package(venv_directory: Path) -> Path:
    """Install the bot in a new virtual environment, and return its console script's path."""
    venv.create(venv_directory, with_pip=True)
    subprocess.run(
        [
            str(venv_directory / "bin/pip"),
            "install",
            "--quiet",
            "--disable-pip-version-check",
            f"--constraint={REPOSITORY_DIRECTORY / 'requirements.lock'}",
            f"git+{REPOSITORY_DIRECTORY.as_uri()}",
        ],
        check=True,
    )
    return venv_directory / "bin/determination-bot"


async def run_smoke_test(script_path: Path, working_directory: Path) -> None:
    """Assert that the installed bot starts a mission and exits with code 0."""
    async with FakeDiscord() as discord:
        async with BotProcess(discord, working_directory, [str(script_path)]) as process:
            gm = discord.add_guild().add_member("gm")
            board = await gm.run_command("mission start", title="The Silent Relay")
            assert "Join" in board.button_labels, process.output
    assert process.exit_code == 0, process.output


def check_installation() -> None:
    with TemporaryDirectory() as venv_directory, TemporaryDirectory() as working_directory:
        script_path = install_package(Path(venv_directory))
        asyncio.run(run_smoke_test(script_path, Path(working_directory)))


if __name__ == "__main__":
    check_installation()
