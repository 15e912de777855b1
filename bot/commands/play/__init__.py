"""Moves and fights: beginning them, answering them and taking them back."""
