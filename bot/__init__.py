"""The Discord side: commands, cards, delivery and the store."""
