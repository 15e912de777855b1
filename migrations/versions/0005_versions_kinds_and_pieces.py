"""A campaign's version, the kind of each row of `menus`, and a table for the pieces of moves' rules."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from engine.text import fold

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("version", sa.BigInteger, nullable=False, server_default="0"))
    op.create_table(
        "pieces",
        _campaign_id(),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("parts", sa.Text, nullable=False),
        sa.Column("piece", sa.Text, nullable=False),
    )
    _sort_menus()
    _fold_names()


def _campaign_id() -> sa.Column[int]:
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign_id", sa.BigInteger, owner, primary_key=True, autoincrement=False)


def _fold_names() -> None:
    """Fold each campaign's name again, as a folded name now keeps its accents."""
    connection = op.get_bind()
    for key, name in connection.execute(sa.text("SELECT id, name FROM campaigns")).all():
        refold = "UPDATE campaigns SET folded_name = :folded WHERE id = :id AND folded_name != :folded"
        connection.execute(sa.text(refold), {"id": key, "folded": fold(name)})


def _sort_menus() -> None:
    """Give each row of `menus` a kind. A menu's id was positive, a draft's negative, and a new game's 0."""
    op.execute("CREATE TABLE old_menus AS SELECT * FROM menus")
    op.drop_table("menus")
    menus = op.create_table(
        "menus",
        _campaign_id(),
        sa.Column("person", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("menu", sa.Text, nullable=False),
    )
    connection = op.get_bind()
    for campaign in connection.scalars(sa.text("SELECT DISTINCT campaign_id FROM old_menus")).all():
        rows = connection.execute(
            sa.text("SELECT * FROM old_menus WHERE campaign_id = :id"), {"id": campaign}
        )
        op.bulk_insert(menus, [row._asdict() | _sorted(row.id, row.menu) for row in rows])
    op.drop_table("old_menus")


def _sorted(key: int, text: str) -> dict[str, object]:
    kind = "menu" if key > 0 else "draft" if key else "game"
    try:
        saved = json.loads(text)
    except ValueError:  # One damaged row must not stop the upgrade.
        return {"kind": kind, "id": abs(key)}
    if kind == "draft" and saved["value"].get("proposed"):
        kind = "proposal"
    if kind == "menu" and saved["format"] == 1:
        for option in saved["value"]["ways"]:
            _mend_stranger(option)
        text = json.dumps(saved, ensure_ascii=False, separators=(",", ":"))
    return {"kind": kind, "id": abs(key), "menu": text}


def _mend_stranger(option: dict[str, Any]) -> None:
    """Upgrade a format 1 option, which had a stranger's name in quotes, or "someone else" for none."""
    deed = option.get("deed") or {}
    party = "ally" if deed.get("is") == "recover" else "target"
    named = deed.get(party, "")
    if option["label"] == "Someone else" and named.startswith('"'):
        deed[party] = f"Someone else: {named[1:-1]}"
        if named[1:-1] == "someone else":
            option["write"] = "target"
