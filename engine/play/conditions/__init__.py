"""Conditions: falling due, the GM's word on them, and clearing them."""
