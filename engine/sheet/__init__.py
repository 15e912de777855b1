"""Where an effect meets a sheet. Every value on one is a slot of some kind, and `resolve` changes it."""
