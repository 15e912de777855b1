"""What a table keeps beside its numbers: words, clocks, the cast and first relationships."""
