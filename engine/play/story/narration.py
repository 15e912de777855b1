"""Narration and notes, and which finished moves wait for a GM to narrate them."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import Actor, AddNote, Dismiss, Narrate
from engine.model.events import Closed, Dismissed, Event, Narrated, Noted, Reopened
from engine.model.open_items import Move
from engine.model.privacy import Privacy
from engine.model.state import State
from engine.model.story import Narration
from engine.play.core.turn import Turn
from engine.play.who.authority import speaks_for
from engine.play.who.speakers import cues, speakers
from engine.refusals import Refused
from engine.rulebook.schema.rules import Game
from engine.text import listed, tidy


def narrators(game: Game, move: Move) -> list[str | None]:
    """Who may narrate a finished move: those left to speak, and those who have spoken of it already."""
    own_end = [move.roller] if move.crisis else []
    return list(dict.fromkeys([*speakers(game, move), *own_end, *(words.who for words in move.words)]))


def _cues(game: Game, move: Move, who: str | None) -> tuple[str, ...]:
    return tuple(line for speaker, line in cues(game, move) if speaker == who and line)


def outdated(move: Move) -> list[Narration]:
    """The last words of each person who has narrated this move, but not its present result."""
    current = {words.person for words in move.words if words.band == move.band}
    return list({words.person: words for words in move.words if words.person not in current}.values())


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
    who = voice(turn.game, turn.seen, turn.actor, move)
    text = tidy(deed.text, limits.STORY, "narration", lines=True, required=True)
    words = Narration(turn.actor.person, who, text, move.band, _cues(turn.game, move, who))
    turn.privacy = move.privacy
    turn.emit(Narrated(move.id, move.name, words))
    if finished:
        # Her answer to the same cues under another result is corrected too, should that result come back.
        kept = tuple(each for each in move.words if each.band == move.band or not _same_answer(each, words))
        _keep_words(turn, move.id, with_words(kept, words))
    if turn.actor.gm:
        _settle(turn, move.id)


def _same_answer(one: Narration, other: Narration) -> bool:
    return bool(one.cues) and (one.person, one.cues) == (other.person, other.cues)


def _keep_words(turn: Turn, key: str, words: tuple[Narration, ...]) -> None:
    if isinstance(move := turn.state.item(key), Move):
        turn.keep(replace(move, words=words))
    recent = (
        replace(f, move=replace(f.move, words=words)) if f.move.id == key else f for f in turn.state.recent
    )
    turn.state = replace(turn.state, recent=tuple(recent))


def with_words(said: tuple[Narration, ...], words: Narration) -> tuple[Narration, ...]:
    """What has been said, with these words in place of any that they correct."""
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
        raise Refused("That no longer waits to be narrated. /pending shows what does.")
    turn.privacy = move.privacy
    turn.emit(Dismissed(move.name))
    _settle(turn, move.id)


def _settle(turn: Turn, key: str) -> None:
    if any(move.id == key for move in turn.state.unnarrated):
        turn.state = replace(turn.state, unnarrated=tuple(m for m in turn.state.unnarrated if m.id != key))


def keep_up(turn: Turn, before: State) -> None:
    """After an action: keep the words that a new result still asks for, and list what is left to the GM."""
    events: list[Event] = []
    for event in turn.events:
        if isinstance(event, Reopened):
            _settle(turn, event.item)
        if isinstance(event, Closed) and isinstance(event.item, Move) and event.how == "done":
            move, carried = _carry_words(turn, event.item)
            events += [replace(event, item=move), *carried]
            _leave_to_the_gm(turn, before, move)
        else:
            events.append(event)
    for item in turn.state.open:
        if isinstance(item, Move) and item.words and item.privacy == turn.privacy:
            events += _carry_words(turn, item)[1]
    turn.events[:] = events


def _carry_words(turn: Turn, move: Move) -> tuple[Move, list[Narrated]]:
    """The move with its old narration carried to the new result, where that asks the speaker the same."""
    carried = []
    for old in move.words:
        words = replace(old, band=move.band, cues=_cues(turn.game, move, old.who))
        if _same_answer(old, words) and any(each.person == old.person for each in outdated(move)):
            move = replace(move, words=with_words(move.words, words))
            carried.append(Narrated(move.id, move.name, words))
            _keep_words(turn, move.id, move.words)
    return move, carried


def _leave_to_the_gm(turn: Turn, before: State, move: Move) -> None:
    """List a finished move as one to narrate, if it asks that where a GM may not have been watching."""
    was = before.finished(move.id)
    if not (move.rule and move.roller) or (
        was and was.move.band == move.band and not any(m.id == move.id for m in before.unnarrated)
    ):
        return  # Played again to the same end, it waits only if it still did.

    def is_gms(who: str | None) -> bool:
        return who is None or not any(c.id == who and c.player for c in turn.state.characters)

    private = move.privacy is not None and not move.by_gm and not is_gms(move.roller)
    if not (private or move.words or turn.action.house.by_post):
        return  # The GM saw it happen.
    asked = any(map(is_gms, speakers(turn.game, move)))
    prompted = bool(turn.game.band_called(move.band or "").prompts) and not move.crisis
    waits = (
        (asked and turn.action.house.by_post)
        or (private and (asked or prompted))
        or any(is_gms(words.who) for words in outdated(move))
    )
    if waits and not any(words.band == move.band and is_gms(words.who) for words in move.words):
        place = was.move.place if was else (before.item(move.id) or turn).place
        waiting = replace(move, token=move.id, since=turn.action.at, place=place)
        turn.state = replace(turn.state, unnarrated=(*turn.state.unnarrated, waiting)[-limits.UNNARRATED :])
