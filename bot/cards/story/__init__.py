"""The cards of what has happened: notices, the log and the recap."""
