"""Makes what the repository keeps but does not write by hand."""
