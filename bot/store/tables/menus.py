"""What waits for someone's choice, stored so that it outlives a restart."""

from typing import TYPE_CHECKING, Literal, Union

from msgspec import field
from sqlalchemy import ColumnElement, select

from bot.store.db.connections import Db
from bot.store.tables.schema import menus
from engine import actions, load, save
from engine.model.draws import Draw
from engine.model.prompts import Needs, NeedsPicks
from engine.reducer import RULES
from engine.values import Value

KEPT_PER_PERSON = 25  # Of each kind, so no kind pushes out another.

MenuKind = Literal[
    "menu", "draft", "proposal", "game", "unsent", "draw"
]  # A proposal is a draft that waits for a GM.

if TYPE_CHECKING:
    AnyDeed = actions.Deed
else:
    AnyDeed = Union[*RULES]


class MenuOption(Value):
    label: str
    detail: str = ""
    deed: AnyDeed | None = None
    write: Literal["target", "move"] | None = None
    key: str = ""
    group: str = ""


class Menu(Value):
    """Either each option has its own deed, or several are ticked and become one deed's picks."""

    first: int  # The interaction that began it. However many questions follow, the action applies once.
    prompt: str
    options: tuple[MenuOption, ...] = field(name="ways")
    deed: AnyDeed | None = None
    confirm: str = ""
    ticked: tuple[str, ...] = ()
    compared: bool = False
    back: int = 0  # The menu whose answer led to this one.

    @classmethod
    def of(cls, first: int, asked: Needs | NeedsPicks) -> "Menu":
        if isinstance(asked, Needs):
            return cls(
                first,
                str(asked),
                tuple(
                    MenuOption(c.label, c.detail, c.deed, c.write, group=c.group) for c in asked.completions
                ),
                compared=asked.compared,
            )
        options = tuple(MenuOption(label, key=key) for key, label in asked.options.items())
        return cls(first, str(asked), options, asked.deed, asked.confirm, asked.ticked)


class Draft(Value):
    """A move from the form that isn't saved yet."""

    typed: dict[str, str]  # By box.
    rewriting: str = ""  # The key of the move that the form was opened on.
    literal: tuple[str, ...] = ()  # Lines and sentences that are text, whatever they look like.
    villain: bool = False
    deed: actions.Learn | actions.TakeAdvance | None = None  # How its writer's character comes by it.
    proposed: bool = False  # It waits for a GM.
    was: dict[str, str] = {}  # The boxes of the move that it rewrites, as its writer found them.

    @property
    def name(self) -> str:
        return self.typed.get("name", "").strip().partition("\n")[0]


class NewGame(Value):
    """A game's file that waits to replace the campaign's."""

    shown: int  # The interaction that showed what it changes.
    text: str
    changes: tuple[str, ...]


class Unsent(Value):
    """What was typed in a form that was refused, to fill it in again."""

    typed: dict[str, str]  # By box.


def _of(campaign: int, person: str, kind: MenuKind) -> ColumnElement[bool]:
    return (menus.c.campaign_id == campaign) & (menus.c.person == person) & (menus.c.kind == kind)


def _draft(campaign: int, key: int) -> ColumnElement[bool]:
    return (menus.c.campaign_id == campaign) & menus.c.kind.in_(["draft", "proposal"]) & (menus.c.id == key)


async def _put(db: Db, campaign: int, person: str, kind: MenuKind, key: int, value: Value) -> None:
    theirs = _of(campaign, person, kind)
    newest = select(menus.c.id).where(theirs).order_by(menus.c.id.desc()).limit(KEPT_PER_PERSON - 1)
    await db.execute(menus.delete().where(theirs, (menus.c.id == key) | menus.c.id.not_in(newest)))
    row = {"campaign_id": campaign, "person": person, "kind": kind, "id": key, "menu": save(value)}
    await db.execute(menus.insert(), row)


async def keep(db: Db, campaign: int, person: str, key: int, menu: Menu) -> None:
    await _put(db, campaign, person, "menu", key, menu)


async def find(db: Db, campaign: int, person: str, key: int) -> Menu | None:
    text = await db.scalar(select(menus.c.menu).where(_of(campaign, person, "menu"), menus.c.id == key))
    return load(text, Menu) if text else None


async def keep_unsent(db: Db, campaign: int, person: str, key: int, unsent: Unsent) -> None:
    await _put(db, campaign, person, "unsent", key, unsent)


async def find_unsent(db: Db, campaign: int, person: str, key: int) -> Unsent | None:
    text = await db.scalar(select(menus.c.menu).where(_of(campaign, person, "unsent"), menus.c.id == key))
    return load(text, Unsent) if text else None


async def drop_unsent(db: Db, campaign: int, person: str, key: int) -> None:
    await db.execute(menus.delete().where(_of(campaign, person, "unsent"), menus.c.id == key))


async def keep_draw(db: Db, campaign: int, person: str, key: int, made: Draw) -> None:
    await _put(db, campaign, person, "draw", key, made)


async def find_draw(db: Db, campaign: int, person: str, key: int) -> Draw | None:
    text = await db.scalar(select(menus.c.menu).where(_of(campaign, person, "draw"), menus.c.id == key))
    return load(text, Draw) if text else None


async def keep_draft(db: Db, campaign: int, person: str, key: int, draft: Draft) -> None:
    await drop_draft(db, campaign, key)  # It may have been of the other kind.
    await _put(db, campaign, person, "proposal" if draft.proposed else "draft", key, draft)


async def find_draft(db: Db, campaign: int, key: int) -> tuple[str, Draft] | None:
    """A draft's writer, and the draft."""
    row = (await db.execute(select(menus.c.person, menus.c.menu).where(_draft(campaign, key)))).first()
    return (row.person, load(row.menu, Draft)) if row else None


async def proposed(db: Db, campaign: int, writer: str | None) -> dict[int, str]:
    """Names of the oldest that wait for a GM, by key: one writer's, or with None, everyone's."""
    query = select(menus).filter_by(campaign_id=campaign, kind="proposal")
    query = query.filter_by(person=writer) if writer else query
    rows = await db.execute(query.order_by(menus.c.id).limit(KEPT_PER_PERSON))
    return {row.id: load(row.menu, Draft).name for row in rows}


async def drop_draft(db: Db, campaign: int, key: int) -> None:
    await db.execute(menus.delete().where(_draft(campaign, key)))


async def keep_new_game(db: Db, campaign: int, person: str, game: NewGame) -> None:
    await _put(db, campaign, person, "game", 0, game)


async def find_new_game(db: Db, campaign: int, person: str) -> NewGame | None:
    text = await db.scalar(select(menus.c.menu).where(_of(campaign, person, "game")))
    return load(text, NewGame) if text else None
