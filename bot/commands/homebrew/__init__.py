"""/homebrew: the moves and other parts that a table writes for itself."""
