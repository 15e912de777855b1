"""Playing a band's steps: questions, costs, effects and reactions."""
