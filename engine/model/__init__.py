"""The frozen values: what is, what people do, and what happened."""
