"""The spy moves that the move language was designed around, word for word."""

FIXED_SPY_KEYS = """
[tracks.favours]
name = "Favours"
top = 3
start = 1
resets = "mission"

[bonuses.edge]
name = "Edge"
by = 1
uses = 1
lasts = "mission"
automatic = true

[moves.call-it-in]
name = "Call It In"
needs = [{ track = "heat", least = 1 }]
cost = [{ track = "favours", by = -1 }]
once = "scene"
then = [
  { if = { track = "heat", least = 4 }, then = [{ track = "heat", by = -2 }], else = [{ track = "heat", by = -1 }] },
  { bonus = "edge" },
]

[moves.cold-eye]
name = "Cold Eye"
changes = [
  { move = "resort-to-violence", roll = "clues" },
  { move = "flirt", modifier = 1, when = "you have met her before" },
  { move = "read-her", band = "flawless", then = [{ hooks = 1 }] },
]
"""  # noqa: E501
