"""Every limit on what a campaign holds. docs/limits.md shows them, and a test keeps it true."""

from typing import Final

CHARACTERS: Final = 100
CHARACTERS_EACH: Final = 20  # For a player who is not a GM.
OPEN_ITEMS: Final = 50
OPEN_ITEMS_EACH: Final = 15
OPEN_BYTES: Final = 6 * 1024 * 1024  # Of all that is open or just finished, as it is saved.
OPEN_BYTES_EACH: Final = 512 * 1024
TAGS: Final = 30
KNOWN_MOVES: Final = 40
ITEMS: Final = 40  # Different ones, on a sheet.
ITEM_COUNT: Final = 9999
TARGET_COUNTERS: Final = 100  # On a sheet, of the counters that are kept for each target.
LINES: Final = 100
GMS: Final = 25
UNDO_STEPS: Final = 50
RECAP_ENTRIES: Final = 5000
RECAP_TEXT: Final = 12 * 1024 * 1024  # As they are stored.

MODIFIER: Final = 3
ONE_OFFS: Final = 5  # One-off bonuses on a sheet.
POOL_DICE: Final = 100
POOL_SIDES: Final = 1000
OFFERS: Final = 40  # Bonuses and standing moves that bear on one roll.
REACTIONS: Final = 20  # To one move or action, times the characters in play.
REACTIONS_BYTES: Final = 1024 * 1024  # Of all their steps.
REACTIONS_CHANGES: Final = 10_000
CHAIN: Final = 5  # Moves in a row, each started by the one before.
CHAINED: Final = 20  # Moves that one action may start so.
FIGHTS: Final = 10
ENEMIES: Final = 12  # In one fight.
SCENES: Final = 50
CLOCKS: Final = 25
CLOCK_SIZE: Final = 100
CORRECTIONS: Final = 500  # Of notes and names.
CORRECTIONS_TEXT: Final = 100_000
STRANGERS: Final = 200
UNNARRATED: Final = 50
AWAY: Final = 150  # People at once.
AWAY_DAYS: Final = 365
TIES: Final = 400  # In one session zero.
STARTING_HOOKS: Final = 9
GM_CHANGE: Final = 99
COUNT: Final = 10**9  # Of anything that has no top of its own.
TRAIL: Final = 1000  # Slots touched since the oldest move that can still be cut in on.

# Lengths of text, in characters.
NAME: Final = 40
TITLE: Final = 60
NOTE: Final = 300
LOOK: Final = 600
LINK: Final = 500
SECRET: Final = 1500
STORY: Final = 2000
TIE: Final = 100
ANSWER: Final = 100

HOMEBREW_MOVES: Final = 400  # And as many in a game's file.
HOMEBREW_BYTES: Final = 1024 * 1024
MOVE_TEXT: Final = 600
MOVE_STEPS: Final = 100
MOVE_OPTIONS: Final = 20
MOVE_NESTING: Final = 4
LABEL: Final = 80

EXPORT_BYTES: Final = 10 * 1024 * 1024
EXPORT_UNPACKED_BYTES: Final = 100 * 1024 * 1024
EXPORT_PART_BYTES: Final = 2 * 1024 * 1024  # One open move.
EXPORT_ENTRIES: Final = 200_000
