"""The cards that explain a game: its rules, its words and its odds."""
