"""What serves the people at the table: help, the board, safety, absence and privacy."""
