"""Fights: bars are tracks, enemies are people with a bar, and tolls are in the game's file."""
