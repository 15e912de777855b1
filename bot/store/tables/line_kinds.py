"""A line or a veil. It is apart from `lines`, so that a worker can read an export without SQLAlchemy."""

from typing import Literal

LineKind = Literal["line", "veil"]
