"""More like this."""
