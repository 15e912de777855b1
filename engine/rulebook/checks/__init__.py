"""Whether a well-formed file makes sense: all that it names exists, and each move can finish."""
