"""Characters: making, changing, advancing and removing them."""
