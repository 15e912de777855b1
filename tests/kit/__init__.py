"""What lets tests read as play."""
