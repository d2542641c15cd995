"""Completion scripts: each shell is a module with a `script(reader, commands)`."""

SHELLS = ("bash", "zsh", "fish")
