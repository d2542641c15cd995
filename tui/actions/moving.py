"""Moving through the list and the abstract."""

from paperdeck.tui.actions.host import Host
from paperdeck.tui.actions.registry import Group
from paperdeck.tui.screens.base import FAR
from paperdeck.tui.screens.full_width import FullWidthScreen

action = Group("Move")
SCROLL_LINES = 3

action.add("down", "Next paper", "j down", lambda app: app.paper_screen.move(1))
action.add("up", "Previous paper", "k up", lambda app: app.paper_screen.move(-1))
action.add("next_paper", "Next paper, from anywhere", "right", lambda app: app.paper_screen.turn(1))
action.add("previous_paper", "Previous paper, from anywhere", "left", lambda app: app.paper_screen.turn(-1))
action.add("first", "First paper", "g home", lambda app: app.paper_screen.move(-FAR), words="top")
action.add("last", "Last paper", "G end", lambda app: app.paper_screen.move(FAR), words="bottom")
action.add("half_page_down", "Half a page down", "ctrl+d", lambda app: app.paper_screen.page(0.5))
action.add("half_page_up", "Half a page up", "ctrl+u", lambda app: app.paper_screen.page(-0.5))
action.add("page_down", "A page down", "pagedown", lambda app: app.paper_screen.page(1))
action.add("page_up", "A page up", "pageup", lambda app: app.paper_screen.page(-1))
action.add(
    "scroll_down", "Scroll the abstract down", "J", lambda app: app.paper_screen.scroll_text(SCROLL_LINES)
)
action.add(
    "scroll_up", "Scroll the abstract up", "K", lambda app: app.paper_screen.scroll_text(-SCROLL_LINES)
)


@action("Other pane", "tab shift+tab", words="focus switch", needs_rows=False)
async def other_pane(app: Host) -> None:
    if app.screen is app.main:
        app.main.switch_pane()
    else:
        await app.return_to_list()


@action("Read at full width", "enter", words="zoom maximise maximize expand", needs_rows=False)
async def full_width(app: Host) -> None:
    opening = app.screen is app.main
    await app.return_to_list()
    if opening:
        await app.push_screen(FullWidthScreen(app.reader))


@action("A longer list, in a narrow terminal", "L", words="titles rows layout", needs_rows=False)
def long_list(app: Host) -> None:
    app.main.long_list = not app.main.long_list
    app.main.arrange_panes()


@action("Show the source text", "v", words="raw latex original", needs_rows=False)
def source_text(app: Host) -> None:
    app.reader.show_source = not app.reader.show_source
