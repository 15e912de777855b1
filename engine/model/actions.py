"""What people can do. A character, move or stat is named as it was typed, or by its id."""

from typing import Literal

from engine.model.draws import Draw
from engine.model.events import Noted
from engine.model.items import Move
from engine.model.privacy import Privacy
from engine.model.story import Tie
from engine.values import Tagged, Value


class Deed(Tagged):
    pass


class GmDeed(Deed):
    """Only a GM may do it."""


class TableDeed(GmDeed, kw_only=True):
    """It touches everyone at once."""

    gone: tuple[str, ...] = ()  # Places with a scene of their own, where the campaign no longer plays.


class CharacterDeed(Deed, kw_only=True):
    character: str = ""  # Empty for the person's active character.
    confirmed: bool = False  # A GM has agreed to act for a player.


class Press(CharacterDeed, kw_only=True):
    """A reply to the question that one card is asking."""

    item: str
    token: str


class PlaybookDeed(Deed, kw_only=True):
    picks: tuple[str, ...] | None = None  # The playbook's moves to start with.


class CreateCharacter(PlaybookDeed):
    name: str
    stats: str = ""
    playbook: str = ""
    pronouns: str = ""


class EditCharacter(CharacterDeed):
    name: str
    pronouns: str = ""
    playbook: str = ""
    look: str | None = ""  # None leaves it as it is.
    portrait: str | None = ""
    picks: tuple[str, ...] | None = None  # The playbook's moves to start with.


class SwitchCharacter(CharacterDeed):
    pass


class RetireCharacter(CharacterDeed):
    pass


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


class TakeAdvance(CharacterDeed):
    advance: str = ""
    choice: str = ""  # The stat, move or track.
    subject: str = ""  # Whose track.


class AnswerQuestion(CharacterDeed):
    """One of a playbook's, by picking another character."""

    question: str
    target: str


class WeighLoyalty(CharacterDeed):
    served: bool  # At a cost to the others, on the mission that has ended.


class DeclareLoyalty(CharacterDeed):
    text: str
    author: str = ""


class GrantLevel(GmDeed):
    character: str = ""  # Empty for every player's.


class Recover(CharacterDeed):
    condition: str
    ally: str = ""


class Learn(CharacterDeed):
    move: str


class Narrate(Deed):
    move: Move  # As its card tells it: the state may have let it go.
    text: str


class AddNote(Deed):
    text: str
    private: bool = False
    by: str = ""
    author: str = ""


class Away(Deed):
    until: int | None = 0  # As in `State.away`. None to come back.
    person: str = ""  # For a GM, who may say it of someone else.


class ChangeNote(Deed):
    how: Literal["corrected", "struck", "revealed"]
    revision: int  # With what follows, the note as the journal tells it now.
    keeper: str
    note: Noted
    privacy: Privacy | None
    text: str = ""


class SayTies(Press):
    ties: tuple[Tie, ...]


class UseDraw(Deed):
    """Turns a draw into play."""

    draw: Draw
    confirmed: bool = False


class Dismiss(GmDeed):
    item: str


class AddClock(GmDeed):
    name: str
    size: int
    hidden: bool = False


class TickClock(GmDeed):
    name: str
    by: int = 1


class EditClock(GmDeed):
    name: str
    rename: str = ""
    size: int | None = None
    added: dict[str, int] = {}  # The revision that added each clock, by its key.
    confirmed: bool = False


class RenameMission(GmDeed):
    name: str
    was: str
    first: int  # The revision that began it.
    last: int = 0  # And the one that ended it, if it is over.
    confirmed: bool = False


class RenameScene(GmDeed):
    name: str
    number: int | None = None  # Of one of the campaign's. None for the one that plays here.
    first: int = 0  # The revision that began this place's own.
    confirmed: bool = False


class RemoveClock(GmDeed):
    name: str


class RevealClock(GmDeed):
    name: str
    confirmed: bool = False


class ChangeStranger(GmDeed):
    name: str
    rename: str = ""
    forget: bool = False
    met: Privacy | None = None  # Where, if several have that name.
    confirmed: bool = False


class OpenSessionZero(GmDeed):
    pass


class CreateNpc(GmDeed):
    name: str
    stats: str = ""
    hidden: bool = False
    pronouns: str = ""
    about: str = ""
    truth: str = ""
    confirmed: bool = False


class Describe(GmDeed):
    """Corrects someone met, or adds a stranger. None leaves a part as it is."""

    who: str  # A character's id or a stranger's key. Empty for someone new.
    name: str | None = None
    pronouns: str | None = None
    about: str | None = None
    truth: str | None = None
    confirmed: bool = False


class Promote(GmDeed):
    """Gives a stranger a sheet."""

    who: str


class Adjust(GmDeed):
    """Raises or lowers any value on a sheet."""

    character: str
    by: int
    slot: str = ""  # As `engine.play.cast.by_hand` names it.


class Mark(CharacterDeed):
    """The same, by a player, of what is hers to keep."""

    by: int
    slot: str = ""
    tag: str = ""  # Or else a new tag.


class Carry(CharacterDeed):
    """Add to an item, use some up, or hand some over."""

    way: Literal["add", "use", "give"]
    name: str = ""
    count: int = 1
    target: str = ""  # Who is given it.


class AdjustTrack(GmDeed):
    character: str
    track: str
    by: int = 1
    reason: str = ""


class AdjustHooks(GmDeed):
    character: str
    target: str
    by: int
    reason: str = ""


class AdjustExperience(GmDeed):
    character: str
    by: int
    reason: str = ""


class SetStat(GmDeed):
    character: str
    stat: str
    value: int


class SetTag(GmDeed):
    character: str
    text: str
    remove: bool = False


class SetBonus(GmDeed):
    character: str
    bonus: str
    remove: bool = False
    by: int | None = None  # For a one-off, which may have any name.
    confirmed: bool = False


class CallFor(GmDeed):
    character: str
    move: str = ""
    note: str = ""


class Reveal(GmDeed):
    character: str
    target: str = ""  # To whom: everyone, this place, or a character's player.
    place: Privacy | None = None  # Or else a private place.
    confirmed: bool = False


class RevealPast(GmDeed):
    """Lifts the campaign's seals."""

    confirmed: bool = False


class RemoveCharacter(GmDeed):
    character: str
    confirmed: bool = False


class Assign(GmDeed):
    character: str
    player: str


class Restore(GmDeed):
    character: str


class Forget(GmDeed):
    character: str
    move: str


class Inflict(GmDeed):
    character: str
    condition: str = ""
    item: str = ""  # The move whose result it answers.


class Lift(GmDeed):
    character: str
    condition: str = ""


class StartFight(GmDeed):
    name: str = ""
    drawn: bool | None = None  # Whether the enemies that were drawn for it enter.


class SetEnemy(GmDeed):
    name: str
    health: int
    threat: str | None = None  # None leaves it as it is.
    fight: str = ""


class BringDrawn(GmDeed):
    fight: str = ""


class NextRound(GmDeed):
    fight: str = ""
    round: int = 0  # The one that the GM saw.


class FinishFight(GmDeed):
    fight: str = ""
    confirmed: bool = False


class SizeBars(GmDeed):
    size: int
    character: str = ""  # Empty for every player's.
    bar: str = ""  # Empty for all.


class Harm(Deed):
    target: str
    amount: str
    bar: str = ""
    fight: str = ""


class JoinFight(CharacterDeed):
    fight: str = ""


class LeaveFight(CharacterDeed):
    pass


class TakeToll(GmDeed, tag="end-fight"):
    """For a fight that was played elsewhere."""

    character: str
    picks: tuple[str, ...] | None = None  # The tolls paid.


class Redeem(GmDeed):
    character: str


class Cancel(GmDeed):
    item: str = ""


class StartScene(GmDeed):
    name: str


class EndScene(TableDeed):
    next: str = ""
    last: bool = False  # It ends the session, in a game with no missions.
    confirmed: bool = False  # A name given in private may be shown to all.


class StartMission(TableDeed):
    name: str
    briefing: str = ""
    confirmed: bool = False


class EndMission(TableDeed):
    experience: int | None
    picks: tuple[str, ...] | None = None  # Who took part.
    mission: str = ""  # The one that the GM was asked about.
    number: int = 0  # And which, as a later one may have the same name.


class Actor(Value):
    person: str
    gm: bool = False


class HouseRules(Value):
    grace: int = 30  # Seconds that others have to change a roll.
    own_dice: bool = False
    interrupt: bool = False  # Moves play on, and holders cut in. Otherwise a roll waits for them.
    by_post: bool = False  # What the GM owes is kept until it is narrated.


class Action(Value):
    id: str  # Never used twice: the ids and tokens of whatever it creates are made from it.
    actor: Actor
    deed: Deed
    at: int = 0  # Seconds since 1970.
    place: str = ""  # The channel or thread.
    house: HouseRules = HouseRules()
    privacy: Privacy | None = None  # If the place is a private one.
    lines: tuple[str, ...] | None = None  # The table's lines and veils. Without them, a move draws nothing.
    revision: int = 0  # The one that it will have in the history.
