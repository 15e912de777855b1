"""The practice table: the real bot and store, in a simulated server that a browser shows."""
