"""Reading a whole paper: its lines, the place in them, and what is being looked for."""
