"""Session zero: each player says what the others are to their character, and a GM confirms it all at once."""

from typing import TypeVar

from msgspec.structs import replace

from engine import limits
from engine.model.actions import Answer, OpenSessionZero, SayTies
from engine.model.events import Tied
from engine.model.open_items import SessionZero
from engine.model.sheets import Character
from engine.model.story import Tie
from engine.play.core.capacity import check_capacity
from engine.play.core.changes import shift
from engine.play.core.questions import Choice, Question, chosen
from engine.play.core.turn import Turn
from engine.play.who.authority import authorise_gm, speaks_for
from engine.refusals import Refused, Stale
from engine.rulebook.schema.rules import Game
from engine.sheet.kinds.hooks import HOOKS
from engine.sheet.kinds.relationship import relationships_of
from engine.text import tidy

T = TypeVar("T")

QUESTION = Question(
    (None,), "When everyone has spoken, a GM confirms it all at once.", (Choice("confirm", "Confirm"),)
)


def most_hooks(game: Game) -> int:
    return (game.hook_rules.most or limits.STARTING_HOOKS) if game.hooks else 0


def so_far(session: SessionZero, holder: Character, subject: str) -> Tie:
    """What has been said of one relationship: in this session zero, or else in an earlier one."""
    earlier = Tie(
        holder.id,
        subject,
        holder.ties.get(subject, ""),
        holder.starting_hooks.get(subject, 0),
        holder.ties_by.get(subject, ""),
    )
    return next((tie for tie in session.ties if (tie.holder, tie.subject) == (holder.id, subject)), earlier)


def begin(turn: Turn, _: OpenSessionZero) -> None:
    if turn.privacy:
        raise Refused("Session zero is for the whole table. Use it in one of the campaign's open channels.")
    if any(isinstance(item, SessionZero) for item in turn.state.open):
        raise Refused("Session zero is open already. /pending has its card.")
    if len(turn.state.player_characters) < 2:
        raise Refused(
            f"Session zero takes two {turn.game.words.characters} or more. "
            "Players begin with /character create."
        )
    check_capacity(turn)
    turn.open(SessionZero(*turn.stamp()))


def say(turn: Turn, deed: SayTies) -> None:
    session = turn.pressed(deed)
    if not isinstance(session, SessionZero):
        raise Stale(still_open=True)
    cast, most = (
        {character.id: character for character in turn.state.player_characters},
        most_hooks(turn.game),
    )
    ties = {(tie.holder, tie.subject): tie for tie in session.ties}
    for tie in deed.ties:
        if tie.holder == tie.subject or not {tie.holder, tie.subject} <= cast.keys():
            raise Refused("The cast has changed since that form opened. Press the button again.")
        if not (turn.actor.gm or speaks_for(turn.actor, cast[tie.holder])):
            raise Refused(f"That is for {cast[tie.holder].name}'s player to say, or a GM.")
        if not 0 <= tie.hooks <= most:
            raise Refused(f"Starting {turn.game.words.hooks} are from 0 to {most}.")
        words, earlier = (
            tidy(tie.words, limits.TIE, "relationship"),
            so_far(session, cast[tie.holder], tie.subject),
        )
        # The form comes filled in, and to send those words back is not to write them.
        author = earlier.author if words == earlier.words else turn.actor.person
        ties[tie.holder, tie.subject] = replace(tie, words=words, author=author if words else "")
    if len(ties) > limits.TIES:
        raise Refused(
            f"One session zero holds {limits.TIES} relationships. Have a GM confirm these, and open another."
        )
    turn.keep(replace(session, ties=tuple(ties.values())))
    turn.emit(Tied(tuple(ties[tie.holder, tie.subject] for tie in deed.ties)))


def confirm(turn: Turn, session: SessionZero, deed: Answer) -> None:
    authorise_gm(turn)
    chosen(QUESTION, deed)
    cast = {character.id for character in turn.state.player_characters}
    ties = tuple(tie for tie in session.ties if {tie.holder, tie.subject} <= cast)
    if not ties and not any(map(relationships_of, turn.state.player_characters)):
        raise Refused("Nobody has spoken yet. To drop session zero, use /gm cancel.")
    turn.close(replace(session, ties=ties))
    with turn.because(session), turn.tracing():  # Nothing reacts to how a character starts.
        for tie in ties:
            _write_on_sheet(turn, tie)


def _write_on_sheet(turn: Turn, tie: Tie) -> None:
    """Write a relationship and its starting Hooks on a sheet. A second one changes only the difference."""
    before = turn.sheet(tie.holder)
    given = before.starting_hooks.get(tie.subject, 0)
    if turn.game.hooks:
        shift(turn, HOOKS, tie.holder, tie.subject, tie.hooks - given)
    sheet = turn.sheet(tie.holder)
    # What the game's limit kept her from gaining can't be taken back later.
    gained = sheet.hooks.get(tie.subject, 0) - before.hooks.get(tie.subject, 0)
    given = min(tie.hooks, given + gained)
    turn.put(
        replace(
            sheet,
            ties=_with(sheet.ties, tie.subject, tie.words),
            ties_by=_with(sheet.ties_by, tie.subject, tie.author),
            starting_hooks=_with(sheet.starting_hooks, tie.subject, given),
        )
    )


def _with(by_subject: dict[str, T], subject: str, value: T) -> dict[str, T]:
    return {key: each for key, each in {**by_subject, subject: value}.items() if each}
