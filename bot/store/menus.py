"""Private menus that wait for a choice, so that they outlive a restart."""

from typing import TYPE_CHECKING, Literal, Union

from msgspec import field
from sqlalchemy import select

from bot.store.db.connections import Db
from bot.store.schema import menus
from engine import actions, load, save
from engine.prompts import Needs, NeedsPicks
from engine.reducer import RULES
from engine.values import Value

KEPT_PER_PERSON = 25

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


class Menu(Value):
    """Either each option has its own deed, or several are ticked and become one deed's picks."""

    first: int  # The interaction that began it. However many questions follow, the action applies once.
    prompt: str
    options: tuple[MenuOption, ...] = field(name="ways")
    deed: AnyDeed | None = None
    confirm: str = ""
    ticked: tuple[str, ...] = ()

    @classmethod
    def of(cls, first: int, asked: Needs | NeedsPicks) -> "Menu":
        if isinstance(asked, Needs):
            return cls(
                first,
                str(asked),
                tuple(MenuOption(c.label, c.detail, c.deed, c.write) for c in asked.completions),
            )
        options = tuple(MenuOption(label, key=key) for key, label in asked.options.items())
        return cls(first, str(asked), options, asked.deed, asked.confirm, asked.ticked)


async def keep(db: Db, campaign: int, person: str, key: int, menu: Menu) -> None:
    theirs = (menus.c.campaign_id == campaign) & (menus.c.person == person)
    newest = select(menus.c.id).where(theirs).order_by(menus.c.id.desc()).limit(KEPT_PER_PERSON - 1)
    await db.execute(menus.delete().where(theirs, (menus.c.id == key) | menus.c.id.not_in(newest)))
    await db.execute(
        menus.insert(), {"campaign_id": campaign, "person": person, "id": key, "menu": save(menu)}
    )


async def find(db: Db, campaign: int, person: str, key: int) -> Menu | None:
    query = select(menus.c.menu).where(
        menus.c.campaign_id == campaign, menus.c.person == person, menus.c.id == key
    )
    text = await db.scalar(query)
    return load(text, Menu) if text else None
