"""Getting cards to Discord: in time, in order, to the right eyes, and past its failures."""
