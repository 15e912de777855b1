"""Heavy work, done in another process. In a thread it would hold the GIL, and so every table's play."""
