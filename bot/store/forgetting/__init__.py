"""Erasing what is stored about a person or a server, when someone asks. No timer does it."""
