"""Games as data: what a rulebook may say, and how it is read and checked."""
