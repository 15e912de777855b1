"""Whether an import is one that play could have made."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from bot.store.exports.head import Head, Past
from bot.store.tables.entries import JournalEntry, index_keys
from engine import Refused, limits
from engine.rulebook.library.homebrew import merged
from engine.rulebook.loader import load_game
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.sizes import GAME_BYTES
from engine.sight import placeless, privacy_of
from engine.soundness import ID, LATEST_TIME, check_state
from engine.text import tidy

_PERSON = re.compile(r"[0-9]{1,19}")
_PEOPLE, _DISPLAY_NAME = 1000, 100
_INDEX_KEYS = 5000


def _check_people(people: Iterable[str]) -> None:
    if not all(map(_PERSON.fullmatch, people)):
        raise Refused("a player's id in it isn't a Discord id")


def uploaded_game(head: Head) -> Game:
    data = head.rules.encode()
    if len(data) > GAME_BYTES or "\0" in head.rules:
        raise Refused("its game's file is too large, or isn't text")
    game = load_game(data)
    if game.id != head.game:
        raise Refused("its game's file is for another game")
    return game


def checked(head: Head, game: Game) -> Head:
    """An export's head, checked and with no places. `game` is without the table's own additions."""
    head = replace(head, state=placeless(head.state))  # Or a file could have cards posted in any channel.
    check_state(game.with_homebrew(merged(game, head.library, stored=True)), head.state)
    if len(head.lines) > limits.LINES:
        raise Refused("it holds more lines and veils than a campaign may")
    players = [character.player for character in head.state.characters if character.player is not None]
    _check_people([*players, *head.state.active, *head.people, *head.secrets_by.values()])
    if len(head.people) > _PEOPLE or any(len(name) > _DISPLAY_NAME for name in head.people.values()):
        raise Refused("its players' names are too many or too long")
    if not set(head.secrets) <= set(head.state.names):
        raise Refused("a secret in it belongs to no character")
    return replace(
        head,
        name=tidy(head.name, limits.TITLE, "campaign's name", required=True),
        secrets={key: tidy(text, limits.SECRET, "secret", lines=True) for key, text in head.secrets.items()},
        lines={tidy(text, limits.NOTE, "line", required=True): kind for text, kind in head.lines.items()},
    )


def check_past(past: Past) -> None:
    entry = past.entry
    privacy = privacy_of(entry.events)
    _check_people([entry.actor.person, *([privacy.by] if privacy and privacy.by else [])])
    if len(entry.names) > limits.CHARACTERS or any(len(name) > limits.NAME for name in entry.names.values()):
        raise Refused("an entry of its history has more names, or longer ones, than a campaign can")
    if not 0 <= entry.at < LATEST_TIME or not all(map(ID.fullmatch, entry.names)):
        raise Refused("an entry of its history has a faulty time or id")


def index_of(entry: JournalEntry) -> list[str]:
    keys = index_keys(entry)
    if len(keys) > _INDEX_KEYS or not all(ID.fullmatch(key.removeprefix("#")) for key in keys):
        raise Refused("an entry of its history ends too many moves, or has a faulty id")
    return keys
