"""Characters and the people whom they meet: making them, and keeping their sheets."""
