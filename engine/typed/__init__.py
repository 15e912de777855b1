"""Reading what people type: spreads, dice and links."""
