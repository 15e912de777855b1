"""A table's own moves, tracks, bonuses and playbooks."""
