"""Who wrote each secret."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("secrets", sa.Column("author", sa.Text))
