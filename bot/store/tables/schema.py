"""The tables. Alembic creates them; a test holds the migrations to this picture."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

# The newest migration. Knowing it spares an ordinary start the import of Alembic.
REVISION = "0005"

metadata = MetaData()


def _campaign_id(*, key: bool = True) -> Column[int]:
    owner = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", BigInteger, owner, primary_key=key, nullable=False, autoincrement=False)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("revision", Integer, nullable=False),  # Of the latest journal entry. It only rises.
    Column("depth", Integer, nullable=False),  # Changes made, less those undone.
    Column("homebrew_stamp", Text, nullable=False),
    Column("remind_at", BigInteger),
    Column("settings", Text, nullable=False),
    Column("state", Text, nullable=False),
    # Every UPDATE raises it, so an action can tell that the row is still as it read it.
    Column("version", BigInteger, nullable=False, server_default="0", onupdate=text("version + 1")),
    UniqueConstraint("guild_id", "folded_name", name="uq_campaigns_name"),
    Index(
        "ix_campaigns_remind_at",
        "remind_at",
        sqlite_where=text("remind_at IS NOT NULL"),
        postgresql_where=text("remind_at IS NOT NULL"),
    ),
)

channels = Table(
    "channels",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _campaign_id(key=False),
    Index("ix_channels_campaign_id", "campaign_id"),
)

journal = Table(
    "journal",
    metadata,
    _campaign_id(),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    Column("once", BigInteger),  # The interaction, or the one-use menu, so that a repeat applies once.
    Column("secret_of", Text),
    Column("undone", Boolean, nullable=False),
    Column("entry", Text, nullable=False),
    Column("place", Text),  # The private place where an entry that is `secret_of` someone can be read too.
    UniqueConstraint("once", name="uq_journal_once"),
)

# Which entries speak of whom, so that one character's log costs no more than the whole table's.
appearances = Table(
    "appearances",
    metadata,
    _campaign_id(),
    Column("character_id", Text, primary_key=True),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

# A ring: each change overwrites the slot of the oldest.
snapshots = Table(
    "snapshots",
    metadata,
    _campaign_id(),
    Column("slot", Integer, primary_key=True, autoincrement=False),
    Column("revision", Integer, nullable=False),
    Column("state", Text, nullable=False),
)

# What a campaign's state and snapshots refer to: see `engine.model.packing`.
pieces = Table(
    "pieces",
    metadata,
    _campaign_id(),
    Column("digest", Text, primary_key=True),
    Column("parts", Text, nullable=False),  # The digests that it refers to in turn, with spaces between.
    Column("piece", Text, nullable=False),
)

cards = Table(
    "cards",
    metadata,
    _campaign_id(),
    Column("item", Text, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

menus = Table(
    "menus",
    metadata,
    _campaign_id(),
    Column("person", Text, primary_key=True),
    Column("kind", Text, primary_key=True),  # See `menus.MenuKind`.
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("menu", Text, nullable=False),
)

homebrew = Table(
    "homebrew",
    metadata,
    _campaign_id(),
    Column("moves", Text, nullable=False),
    Column("parts", Text),  # Tracks, bonuses and playbooks.
    Column("rules", Text),  # An uploaded game's file.
    Column("game", Text),  # That game as it was checked, so that loading it needs no check.
)

secrets = Table(
    "secrets",
    metadata,
    _campaign_id(),
    Column("character_id", Text, primary_key=True),
    Column("secret", Text, nullable=False),
    Column("author", Text),  # Unknown for some that are older than this column.
)

# No author, no time, and no row id to tell the order that they came in.
lines = Table(
    "lines",
    metadata,
    _campaign_id(),
    Column("subject", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    sqlite_with_rowid=False,
)

# The servers that have campaigns here, and have removed the bot.
departures = Table(
    "departures",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)
