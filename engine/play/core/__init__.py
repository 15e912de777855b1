"""What every rule uses: the turn in progress, who is meant, and who may act."""
