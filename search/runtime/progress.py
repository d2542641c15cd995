"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with what is being done, how much is done, and the total where it is known."""


def unwatched(activity: str, done: int, total: int | None) -> None:
    """Ignore the progress of work that nobody watches."""
