"""The cards of how things stand: a sheet, the board and the Hook map."""
