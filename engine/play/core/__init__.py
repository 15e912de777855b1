"""What every rule uses: the turn in progress, and the ways that it changes a campaign."""
