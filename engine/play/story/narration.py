"""Narration and notes, and what the GM still owes."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import Actor, AddNote, Dismiss, Narrate
from engine.model.events import Closed, Dismissed, Narrated, Noted, Reopened
from engine.model.items import Move
from engine.model.privacy import Privacy
from engine.model.state import State
from engine.model.story import Narration
from engine.play.core.lookups import speaks_for
from engine.play.core.speakers import speakers
from engine.play.core.turn import Turn
from engine.refusals import Refused
from engine.rulebook.schema.rules import Game
from engine.text import listed, tidy


def narrators(game: Game, move: Move) -> list[str | None]:
    """Whom a finished move leaves to speak. A Crisis's end is its own character's to tell."""
    return list(dict.fromkeys([*speakers(game, move), *([move.roller] if move.crisis else [])]))


def voice(game: Game, state: State, actor: Actor, move: Move) -> str | None:
    """The character that this person narrates a move as. A GM may narrate any, as the GM."""
    keys = narrators(game, move)
    sheets = [character for character in state.characters if character.id in keys]
    own = next((sheet.id for sheet in sheets if speaks_for(actor, sheet)), None)
    if own is None and not actor.gm:
        raise Refused(
            f"That is for {listed([*(sheet.name for sheet in sheets), 'a GM'], 'or')} to narrate. "
            "/note keeps a line of your own."
        )
    return own


def narrate(turn: Turn, deed: Narrate) -> None:
    finished = turn.state.finished(deed.move.id)
    move = finished.move if finished else deed.move
    if (
        move.id in turn.state.waved_off
        or turn.state.item(move.id)
        or move.band != deed.move.band
        or not turn.viewer.sees(move.privacy)
    ):
        raise Refused("That move has changed since you began to write. Look at its card again.")
    words = Narration(
        turn.actor.person,
        voice(turn.game, turn.seen, turn.actor, move),
        tidy(deed.text, limits.STORY, "narration", lines=True, required=True),
        move.band,
    )
    turn.privacy = move.privacy
    turn.emit(Narrated(move.id, move.name, words))
    if finished:
        told = replace(finished, move=replace(move, words=with_words(move.words, words)))
        turn.state = replace(
            turn.state, recent=tuple(told if other is finished else other for other in turn.state.recent)
        )
    if turn.actor.gm:
        _settle(turn, move.id)


def with_words(said: tuple[Narration, ...], words: Narration) -> tuple[Narration, ...]:
    """A correction takes the place of what it corrects."""
    return tuple(
        ({(each.person, each.band): each for each in said} | {(words.person, words.band): words}).values()
    )


def add_note(turn: Turn, deed: AddNote) -> None:
    if deed.private:
        turn.privacy = Privacy(turn.actor.person)
    text = tidy(deed.text, limits.STORY, "note", lines=True, required=True)
    author = deed.author if deed.by else turn.actor.person  # Whoever keeps a post has not written it.
    turn.emit(Noted(text, tidy(deed.by[: limits.LABEL], limits.LABEL, "name"), author))


def dismiss(turn: Turn, deed: Dismiss) -> None:
    move = next((move for move in turn.state.unnarrated if move.id == deed.item), None)
    if move is None:
        raise Refused("That isn't owed any more. /pending shows what is.")
    turn.privacy = move.privacy
    turn.emit(Dismissed(move.name))
    _settle(turn, move.id)


def _settle(turn: Turn, key: str) -> None:
    if any(move.id == key for move in turn.state.unnarrated):
        turn.state = replace(turn.state, unnarrated=tuple(m for m in turn.state.unnarrated if m.id != key))


def track_what_is_owed(turn: Turn, before: State) -> None:
    """It blocks nobody: it only stays in sight, at a table that plays by post."""
    for event in turn.events:
        if isinstance(event, Reopened):
            _settle(turn, event.item)
        elif (
            isinstance(event, Closed)
            and isinstance(move := event.item, Move)
            and event.how == "done"
            and move.rule
            and turn.action.house.by_post
        ):
            was = before.finished(move.id)
            # Played again to the same end, it is owed only if it still was.
            settled = (
                was and was.move.band == move.band and not any(m.id == move.id for m in before.unnarrated)
            )
            gms = [who for who in speakers(turn.game, move) if who is None or not turn.sheet(who).player]
            told = any(words.band == move.band and words.who in (None, *gms) for words in move.words)
            if gms and not settled and not told:
                place = was.move.place if was else (before.item(move.id) or turn).place
                owed = replace(move, token=move.id, since=turn.action.at, place=place)
                turn.state = replace(
                    turn.state, unnarrated=(*turn.state.unnarrated, owed)[-limits.UNNARRATED :]
                )
