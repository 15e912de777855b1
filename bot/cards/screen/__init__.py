"""The GM's screen, and what is changed from it."""
