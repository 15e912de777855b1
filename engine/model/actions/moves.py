"""Deeds that start a move, change its roll, answer an open item or drop one."""

from engine.model.actions.base import CharacterDeed, GmDeed, Press


class StartMove(CharacterDeed):
    move: str
    # `Someone else: name` for someone with no sheet. So is a name in quotes that no sheet has.
    target: str = ""
    stat: str = ""
    bonus: str = ""
    modifier: int = 0
    note: str = ""
    dice: str = ""
    secret: bool = False
    openly: bool = False  # She has agreed to what it gives away.
    advantage: int = 0
    call: str = ""  # The GM's call whose card she pressed.
    answers: str = ""  # The roll that it aids or hinders, if not its target's latest.


class PlainRoll(CharacterDeed):
    stat: str = ""
    modifier: int = 0
    note: str = ""
    secret: bool = False
    advantage: int = 0
    dice: str = ""  # Other dice than the game's, or the faces of real ones.


class SpendHook(Press):
    by: int
    subject: str = ""


class Claim(Press):
    offer: int


class LetStand(Press):
    all_scene: bool = False


class Settle(Press):
    pass


class Answer(Press):
    picks: tuple[str, ...] | None = None
    text: str = ""  # For the choice that is to write something.


class WaveOff(Press):
    pass


class Withdraw(Press):
    pass


class OfferBribe(CharacterDeed):
    target: str
    request: str


class CallFor(GmDeed):
    character: str
    move: str = ""
    note: str = ""


class Cancel(GmDeed):
    item: str = ""
