"""Reading what people type: names, spreads, dice and links."""
