"""The database. It knows the engine's values, and nothing of Discord but its ids."""
