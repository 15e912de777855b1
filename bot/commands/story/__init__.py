"""Missions, scenes, clocks and notes, and the history that they leave."""
