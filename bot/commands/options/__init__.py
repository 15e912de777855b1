"""Reading and suggesting the values of commands' options."""
