"""What each action does to a campaign, one part of the rules to a file."""
