"""Apart from `lines`, so that a worker can read an export without loading SQLAlchemy."""

from typing import Literal

Kind = Literal["line", "veil"]
