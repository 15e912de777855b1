"""The cards around play: help, choosing a game, homebrew and privacy."""
