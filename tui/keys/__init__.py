"""How keys get from the terminal to Textual's bindings and widgets, in order."""
