"""XML feeds and exports."""
