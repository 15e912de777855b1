"""A campaign as a file, out and in.

Out: `gathering` reads the tables, and `packing` writes the file.
In: `unpacking` reads it through `stream` and `checks`, and `staging` writes the tables.
"""
