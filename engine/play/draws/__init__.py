"""Drawing from a game's tables. Nothing here changes a campaign."""
