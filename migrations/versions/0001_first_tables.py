"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def campaign_id(*, key: bool = True) -> sa.Column[int]:
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column(
        "campaign_id", sa.BigInteger, owner, primary_key=key, nullable=False, autoincrement=False
    )


def upgrade() -> None:
    create_campaigns()
    create_history()
    create_belongings()


def create_campaigns() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded_name", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("depth", sa.Integer, nullable=False),
        sa.Column("homebrew_stamp", sa.Text, nullable=False),
        sa.Column("remind_at", sa.BigInteger),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.UniqueConstraint("guild_id", "folded_name", name="uq_campaigns_name"),
    )
    due = sa.text("remind_at IS NOT NULL")
    op.create_index(
        "ix_campaigns_remind_at", "campaigns", ["remind_at"], sqlite_where=due, postgresql_where=due
    )
    op.create_table(
        "channels",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        campaign_id(key=False),
    )
    op.create_index("ix_channels_campaign_id", "channels", ["campaign_id"])


def create_history() -> None:
    op.create_table(
        "journal",
        campaign_id(),
        sa.Column("revision", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("once", sa.BigInteger),
        sa.Column("secret_of", sa.Text),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("entry", sa.Text, nullable=False),
        sa.UniqueConstraint("once", name="uq_journal_once"),
    )
    op.create_table(
        "appearances",
        campaign_id(),
        sa.Column("character_id", sa.Text, primary_key=True),
        sa.Column("revision", sa.Integer, primary_key=True, autoincrement=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "snapshots",
        campaign_id(),
        sa.Column("slot", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )


def create_belongings() -> None:
    op.create_table(
        "cards",
        campaign_id(),
        sa.Column("item", sa.Text, primary_key=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "menus",
        campaign_id(),
        sa.Column("person", sa.Text, primary_key=True),
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("menu", sa.Text, nullable=False),
    )
    op.create_table("homebrew", campaign_id(), sa.Column("moves", sa.Text, nullable=False))
    op.create_table(
        "secrets",
        campaign_id(),
        sa.Column("character_id", sa.Text, primary_key=True),
        sa.Column("secret", sa.Text, nullable=False),
    )
    op.create_table(
        "lines",
        campaign_id(),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
