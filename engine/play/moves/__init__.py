"""A move, from the dice to its effects."""
