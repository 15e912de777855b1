"""Where a database is, from a URL as hosts spell them."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, exc, make_url

# Hosted servers put these in their URLs. asyncpg lacks the first, and the bot needs none of the others.
_IGNORED = ("channel_binding", "connect_timeout", "application_name", "pgbouncer")


class BadAddress(ValueError):
    pass


@dataclass(frozen=True)
class Address:
    url: URL
    file: Path | None = None  # For SQLite.

    def __str__(self) -> str:
        """Safe to print: no password."""
        return str(self.file or self.url.set(drivername="postgresql", query={}))

    @classmethod
    def of_file(cls, path: Path) -> "Address":
        path = path.expanduser().resolve()
        # mode=rw: a file that has gone missing is an error, never a new and empty database.
        query = {"mode": "rw", "uri": "true"}
        return cls(URL.create("sqlite+aiosqlite", database=path.as_uri(), query=query), path)

    @classmethod
    def parse(cls, text: str, folder: Path) -> "Address":
        """The address in a URL. `folder` is what a relative path starts from."""
        try:
            url = make_url(text)
        except (exc.ArgumentError, ValueError):
            raise BadAddress(
                "is not a URL. Write it as sqlite:///path/to/file.db or postgresql://…"
            ) from None
        backend = url.get_backend_name()
        if backend == "sqlite":
            if not url.database or url.database == ":memory:" or url.host:
                raise BadAddress(
                    "names no SQLite file. Write it with three slashes: sqlite:///path/to/file.db"
                )
            return cls.of_file(folder / Path(url.database).expanduser())
        if backend not in ("postgres", "postgresql"):
            raise BadAddress(f"is for {backend}, and the bot supports SQLite and PostgreSQL.")
        if not find_spec("asyncpg"):
            raise BadAddress('is for PostgreSQL, which needs an extra. In a clone: pip install ".[postgres]"')
        if "@" in (url.host or ""):
            raise BadAddress("has an @ in its password. Write that as %40.")
        query = {
            ("ssl" if key == "sslmode" else key): value
            for key, value in url.query.items()
            if key not in _IGNORED
        }
        if unknown := sorted(query.keys() - {"ssl", "host", "port"}):
            raise BadAddress(
                f"has the option {unknown[0]}. Use PostgreSQL's own variable for it, such as PGSSLROOTCERT."
            )
        return cls(url.set(drivername="postgresql+asyncpg", query=query))
