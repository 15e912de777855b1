"""Changing a roll once the dice are seen, by a Hook or a claim."""
