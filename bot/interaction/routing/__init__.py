"""From what Discord sends to the function that handles it, with every error answered."""
