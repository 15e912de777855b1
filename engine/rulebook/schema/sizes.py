"""The limits on what a game's file, or a table's, may define. The rest are in `engine.limits`."""

from typing import Final

GAME_BYTES: Final = 1024 * 1024
BANDS: Final = 6
STATS: Final = 12
STAT_VALUE: Final = 20  # Either side of 0.
SPREADS: Final = 25
LISTED_SPREADS: Final = 720  # The orderings that are offered. Any other can still be typed.
SHEET_TRACKS: Final = 12  # Those on every sheet.
TRACKS: Final = 50
TOP: Final = 100  # Of a track, and of an amount.
BARS: Final = 3
THROWS: Final = 12
DICE: Final = 20  # In one throw.
SIDES: Final = 100
BONUSES: Final = 50
CONDITIONS: Final = 12
TOLLS: Final = 12
ADVANCES: Final = 100
PLAYBOOKS: Final = 50
QUESTIONS: Final = 5  # Of one playbook, as are the next two.
LOYALTIES: Final = 5
DETAILS: Final = 4
TOPICS: Final = 50
PROMPTS: Final = 12
WORD: Final = 30
BUTTON_KEY: Final = 16  # A key that travels in a button's id.

CHANGES: Final = 8  # On one move, and as many reactions.
TESTS: Final = 8  # In one list, and as many effects in a cost.
ADDED_STEPS: Final = 200  # What all the changes at a table may add to one move.
