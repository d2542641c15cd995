"""For you: unread papers, ranked from the reader's stars and skips."""
