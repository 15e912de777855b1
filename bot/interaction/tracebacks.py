"""Tracebacks that are fit for the log, which names nobody."""

import sqlite3
import traceback

# Their messages speak of code or of the system. Another's, such as a KeyError's, may quote what it was given.
_IMPERSONAL = (ArithmeticError, AttributeError, ImportError, NameError, OSError, RuntimeError, TypeError)


def impersonal(error: BaseException, *trusted: type[BaseException]) -> str:
    """Where it and its causes were raised, and their kinds. `trusted` are more kinds to quote in full."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.insert(0, link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    parts = []
    for link in chain:
        frames = "".join(traceback.format_tb(link.__traceback__))
        message = f": {link}" if isinstance(link, (*_IMPERSONAL, sqlite3.Error, *trusted)) else ""
        parts.append(f"Traceback (most recent call last):\n{frames}{type(link).__name__}{message}")
    return "\nThat led to:\n".join(parts)
