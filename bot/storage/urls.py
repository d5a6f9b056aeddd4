"""Parsing, construction and display of database URLs."""
from importlib.util import find_spec
from os.path import expanduser
from pathlib import Path

from sqlalchemy.engine import URL, make_url
from sqlalchemy.exc import ArgumentError

SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
POSTGRES_QUERY_PARAMETERS = ("sslmode", "ssl", "host", "port", "user", "password")
_EXAMPLE_URLS = "sqlite:///data/determination.db or postgresql://USER:PASSWORD@HOST/DATABASE"


def create_sqlite_url(path: Path | str) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(path))


def get_sqlite_path(url: URL) -> Path | None:
    """Return the database file's path, or None if `url` is not a SQLite URL."""
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def get_data_directory(url: URL) -> Path:
    """Return the directory for the files that the bot writes."""
    sqlite_path = get_sqlite_path(url)
    return sqlite_path.parent if sqlite_path else Path("data")


def describe_database(url: URL) -> str:
    """Return a display name for `url` that contains no credentials."""
    if sqlite_path := get_sqlite_path(url):
        return str(sqlite_path.absolute())
    return f"PostgreSQL ({url.host or ''}/{url.database or ''})"


def parse_database_url(url_text: str) -> URL:
    """Parse `url_text` and set the async driver. A `ValueError` never contains credentials."""
    if url_text.startswith("postgres"):
        # Only the last @ ends the password. An earlier one would leak its suffix into the host.
        url_text = url_text.replace("@", "%40", url_text.count("@") - 1)
    try:
        url = make_url(url_text)
    except (ArgumentError, ValueError):
        raise ValueError(f"invalid database URL. Expected {_EXAMPLE_URLS}") from None
    match url.get_backend_name():
        case "sqlite":
            return _normalize_sqlite_url(url)
        case "postgres" | "postgresql":
            return _normalize_postgres_url(url)
        case backend_name:
            raise ValueError(f"unsupported backend {backend_name}. Expected {_EXAMPLE_URLS}")


def _normalize_sqlite_url(url: URL) -> URL:
    if url.host or url.query or not url.database or url.database == ":memory:":
        raise ValueError(
            "a SQLite URL requires three slashes, a file path and no query parameters, as in "
            "sqlite:///data/determination.db or sqlite:////var/lib/bot/determination.db"
        )
    return create_sqlite_url(expanduser(url.database))


def _normalize_postgres_url(url: URL) -> URL:
    if not find_spec("asyncpg"):
        raise ValueError(
            "PostgreSQL requires the postgres extra. In the repository directory, run: "
            ".venv/bin/pip install --constraint requirements.lock --editable '.[postgres]'"
        )
    if unsupported_names := [name for name in url.query if name not in POSTGRES_QUERY_PARAMETERS]:
        raise ValueError(f"remove the unsupported query parameters: {', '.join(unsupported_names)}")
    # asyncpg accepts the values of sslmode in a parameter named ssl.
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    if query.get("ssl", "prefer") not in SSL_MODES:
        raise ValueError(f"sslmode must be one of {', '.join(SSL_MODES)}")
    return url.set(drivername="postgresql+asyncpg", query=query)
