"""Once an action is saved: telling the table, and each person whom it concerns."""
