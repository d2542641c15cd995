"""What a view is about: its phrases, authors and venues."""
