"""The GM's screen, and the controls and forms on it."""
