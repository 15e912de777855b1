"""Where private play happened, and a table's own parts and game."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("journal", sa.Column("place", sa.Text))
    op.add_column("homebrew", sa.Column("parts", sa.Text))
    op.add_column("homebrew", sa.Column("rules", sa.Text))
    op.add_column("homebrew", sa.Column("game", sa.Text))
