"""The tables, and one file for reading and writing each."""
