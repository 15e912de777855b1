"""Taking play back: dropping an open item, reopening a finished move, and when it is too late to."""
