"""One declaration gives an action its binding, palette entry, help line and name in config.toml."""

from collections.abc import Callable

from paperdeck.tui.actions.host import Action, Context, Handler

ACTIONS: dict[str, Action] = {}


class Group:
    """A heading of the help screen, and a decorator that declares a function as the action of its name."""

    def __init__(self, title: str, context: Context = "reading") -> None:
        self._title, self._context = title, context

    def add(
        self, name: str, title: str, keys: str, run: Handler, *, words: str = "", needs_rows: bool = True
    ) -> None:
        ACTIONS[name] = Action(
            name, title, tuple(keys.split()), self._title, self._context, run, words, needs_rows
        )

    def __call__(
        self, title: str, keys: str = "", *, words: str = "", needs_rows: bool = True
    ) -> Callable[[Handler], Handler]:
        def declare(run: Handler) -> Handler:
            self.add(run.__name__, title, keys, run, words=words, needs_rows=needs_rows)
            return run

        return declare
