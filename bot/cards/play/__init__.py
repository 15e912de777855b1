"""The cards of what is being played: moves, questions, Crises and session zero."""
