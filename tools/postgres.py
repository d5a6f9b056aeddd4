"""A PostgreSQL server in a temporary directory, for tests and benchmarks.

`python -m tools.postgres COMMAND...` runs COMMAND with TEST_POSTGRES_URL set to such a server.
"""
import os
import secrets
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Iterator

from sqlalchemy.engine import URL

POSTGRES_URL_VARIABLE = "TEST_POSTGRES_URL"
HOST = "127.0.0.1"
# PostgreSQL does not run as root.
SYSTEM_USER = "nobody" if os.geteuid() == 0 else None


def find_binary_directory() -> Path | None:
    """Return the directory that contains pg_ctl, or None. Debian does not add it to PATH."""
    search_path = os.pathsep.join([*os.get_exec_path(), *glob("/usr/lib/postgresql/*/bin")])
    pg_ctl_path = shutil.which("pg_ctl", path=search_path)
    return Path(pg_ctl_path).parent if pg_ctl_path else None


@contextmanager
def run_temporary_postgres(should_fsync: bool = True) -> Iterator[URL]:
    """Start a server and yield its URL. Benchmarks require `should_fsync=True`."""
    password, port = secrets.token_hex(12), _find_free_port()
    with TemporaryDirectory(prefix="postgres-") as server_directory:
        if SYSTEM_USER:
            shutil.chown(server_directory, SYSTEM_USER)
        Path(server_directory, "password").write_text(password)
        _run_server_command(
            server_directory,
            "initdb --username=bot --pwfile=password --auth=md5 --encoding=UTF8 --no-locale"
            " --no-sync",
        )
        with Path(server_directory, "data", "postgresql.conf").open("a") as config_file:
            config_file.write(f"listen_addresses = '{HOST}'\nport = {port}\n")
            config_file.write(f"unix_socket_directories = ''\nfsync = {should_fsync}\n")
        _run_server_command(server_directory, "pg_ctl start --wait --log=log")
        try:
            yield URL.create("postgresql+asyncpg", "bot", password, HOST, port, "postgres")
        finally:
            _run_server_command(server_directory, "pg_ctl stop --wait --mode=immediate")


def _run_server_command(server_directory: str, command_line: str) -> None:
    binary_directory = find_binary_directory()
    if binary_directory is None:
        raise FileNotFoundError("The PostgreSQL server is not installed: pg_ctl was not found.")
    executable_name, *arguments = command_line.split()
    command = [str(binary_directory / executable_name), *arguments, "--pgdata=data"]
    # mypy 0.961 declares the `user` parameter only on Popen, not on subprocess.run.
    process = subprocess.Popen(
        command, cwd=server_directory, user=SYSTEM_USER, stdout=subprocess.DEVNULL
    )
    if exit_code := process.wait():
        raise subprocess.CalledProcessError(exit_code, command)


def _find_free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        port: int = listener.getsockname()[1]
    return port


def run_with_postgres(command: list[str]) -> int:
    """Run `command` with a temporary server, and return its exit code."""
    with run_temporary_postgres(should_fsync=False) as url:
        url_text = url.render_as_string(hide_password=False)
        return subprocess.call(command, env={**os.environ, POSTGRES_URL_VARIABLE: url_text})


if __name__ == "__main__":
    sys.exit(run_with_postgres(sys.argv[1:]))
