"""Migrating, backing up and copying a whole database."""
