"""What the host runs: the bot itself, the practice table, and upkeep."""
