"""`doctor`: looks at everything that a host can get wrong, and changes nothing."""
