"""Which playbook was meant, and what it gives a character, once."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import limits
from engine.model.actions import CreateCharacter, EditCharacter
from engine.model.changes import Delta, Slot
from engine.model.playing import Roles
from engine.model.prompts import Completion, Needs, NeedsPicks
from engine.model.sheets import Character
from engine.play.core.brinks import mind_crisis
from engine.play.core.turn import Turn
from engine.play.moves.learning import teach
from engine.play.moves.resolving.reactions import play_steps
from engine.rulebook.schema.parts import Playbook
from engine.rulebook.schema.rules import Game
from engine.sheet.kinds.move import capacity, is_open_to, known, knows, lacking
from engine.sheet.kinds.track import TRACK
from engine.sheet.reading import Sheets
from engine.text import counted, find, nearest, same, tidy, unquoted

ASK_WHICH = "?"  # In place of a name, for a menu of them all.


def playbook_meant(turn: Turn, deed: CreateCharacter | EditCharacter) -> str:
    """The name of the game's playbook that was typed, or else a label of the player's own."""
    word, books = turn.game.words.playbook, {book.name: book for book in turn.game.playbooks}
    typed, names = tidy(deed.playbook, limits.NAME + 2, word), {name: name for name in books}
    if typed == ASK_WHICH and books:
        every = [Completion(n, replace(turn.deed, playbook=n), book.about) for n, book in books.items()]
        raise Needs(f"Which {word}?", every)
    if typed != unquoted(typed) and not same(typed, names):  # In quotes, it is meant as it stands.
        return tidy(unquoted(typed), limits.NAME, word)
    typed = tidy(typed, limits.NAME, word)
    if found := find(typed, names):
        return found
    near = nearest(typed, names) if typed else []
    if any(
        gives_something(books[name]) or books[name].tops or books[name].throws for name in near
    ):  # A slip would lose that.
        completions = [Completion(n, replace(turn.deed, playbook=n), books[n].about) for n in near]
        own = Completion(
            f"Just “{typed}”", replace(turn.deed, playbook=f'"{typed}"'), "A label, which gives nothing"
        )
        raise Needs(f"Which {word} is “{typed}”?", [*completions, own])
    return typed


def gives_something(book: Playbook) -> bool:
    return bool(book.given or book.choose or book.then)


def is_equipped(game: Game, character: Character) -> bool:
    """Whether a playbook has given them what it gives. A sheet of format 2 shows that by what it has."""
    book = game.playbook(character.playbook)
    if character.equipped or book is None:
        return character.equipped
    moves = (*book.given, *book.choose)
    return any(knows(character, key) for key in moves) if moves else bool(book.then)


def starting_moves(
    turn: Turn, character: Character, book: Playbook, picked: Sequence[str] | None
) -> list[str]:
    """The moves that come with a playbook, and those picked. It asks until enough are picked."""
    game, deed = turn.game, turn.deed
    moves = {
        key: game.moves[key]
        for key in (*book.given, *book.choose)
        if key in game.moves and not knows(character, key) and _is_for_a_start(turn, character, book, key)
    }
    choices = {key: moves[key].name for key in book.choose if key in moves and key not in book.given}
    # Beside a signature, the moves that a sheet has started with already are its picks.
    started = sum(entry.source == "start" for entry in known(game, character)) if book.signature else 0
    count = min(
        max(book.picks - started, 0),
        len(choices),
        max(_free_places(turn.game, character) - len(moves.keys() & book.given), 0),
    )
    picks = list(choices) if count == len(choices) else [key for key in choices if key in (picked or ())]
    if count and len(picks) != count:
        prompt = f"{book.label}: pick {counted(count, turn.game.words.own_move)} to start with."
        if signature := moves.get(book.signature or ""):
            prompt = f"Your signature is {signature.name}. {signature.about}\n\n{prompt}"
        if count == 1:
            raise Needs(
                prompt,
                [
                    Completion(name, replace(deed, picks=(key,)), moves[key].about)
                    for key, name in choices.items()
                ],
                compared=True,
            )
        raise NeedsPicks(prompt, deed, choices, confirm="Done", ticked=tuple(picks))
    return [*book.given, *picks[:count]]


def _is_for_a_start(turn: Turn, character: Character, book: Playbook, key: str) -> bool:
    """Whether a new character can have this move: it needs nothing more than her playbook gives."""
    game = turn.game
    sheets = Sheets(game, replace(turn.state, characters=(character,)))
    follows = set(lacking(game, character, key)) <= set(book.given)
    return game.must_learn(key) and follows and sheets.qualifies(character.id, key)


def _free_places(game: Game, character: Character) -> int:
    return capacity(game) - len(known(game, character))


def _can_take(turn: Turn, character: str, key: str) -> bool:
    return is_open_to(turn.game, turn.sheet(character), key) and turn.sheets.qualifies(character, key)


def apply_playbook(turn: Turn, character: str, book: Playbook, moves: Sequence[str]) -> None:
    turn.put(replace(turn.sheet(character), equipped=gives_something(book)))
    # One may require another that is listed after it.
    while key := next((key for key in moves if _can_take(turn, character, key)), None):
        teach(turn, turn.sheet(character), key, "start")
    with turn.tracing():  # Nothing reacts to how a character starts.
        play_steps(turn, book.name, Roles(character), book.then, reaction=True)


def take_tops(turn: Turn, character: str) -> None:
    """Give a sheet its playbook's tops. Each track is kept within its own, and a Crisis may come or go."""
    game, sheet = turn.game, turn.sheet(character)
    tops = book.tops if (book := game.playbook(sheet.playbook)) else {}
    turn.put(replace(sheet, tops=tops))
    for key in (key for key in game.tracks if tops.get(key) != sheet.tops.get(key)):
        turn.leave_behind(
            lambda finished: any(d.character == character for d in finished.trace.deltas), "changed"
        )
        slot = Slot(character, TRACK.name, key)
        now = TRACK.read(game, turn.state, slot)
        turn.state = TRACK.write(game, turn.state, Delta(*slot, now, now))
        mind_crisis(turn, character, key)
