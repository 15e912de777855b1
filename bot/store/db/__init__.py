"""Connections and transactions, whatever the tables."""
