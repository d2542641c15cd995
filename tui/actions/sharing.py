"""Copying and opening a paper's links."""

from functools import partial

from paperdeck.search import Link, PaperdeckError
from paperdeck.tui.actions.host import Host
from paperdeck.tui.actions.registry import Group
from paperdeck.tui.desktop.clipboard import copy
from paperdeck.tui.model.line import Line, join, styled

action = Group("Copy and open")


async def send(app: Host, text: str, what: str, *, preface: str = "", shown: bool = True) -> bool:
    """Puts text on the clipboard and returns whether it went. Says "Copied" only if that is confirmed."""
    delivery = await app.in_background(
        lambda: copy(text, app.reader.settings.clipboard, app.write), "desktop"
    )
    went = delivery.outcome in ("confirmed", "sent")
    if went:
        verb = "Copied" if delivery.outcome == "confirmed" else "Sent"
        said = styled(f"{preface}{verb} {what} {delivery.how}")
    else:
        said = styled(f"{preface}Could not copy {what}: {delivery.how}", "error")
    app.reader.message = join(said, styled(text, "link") if shown else Line(), between=": ")
    return went


def _best_link(app: Host, kind: str) -> tuple[Link, str]:
    """Returns the link of this kind, or else the first with a sentence that says so."""
    links = app.current().paper.links
    if not links:
        raise PaperdeckError("This paper has no link")
    link = next((link for link in links if link.kind == kind), links[0])
    return link, "" if link.kind == kind else f"No {kind} link. "


@action("Copy the code link, or the next best", "y", words="github repository url yank clipboard")
async def copy_link(app: Host) -> None:
    link, preface = _best_link(app, "code")
    await send(app, link.url, f"the {link.kind} link", preface=preface)


async def _copy_numbered(number: int, app: Host) -> None:
    links = app.current().paper.links
    if number > len(links):
        raise PaperdeckError(f"This paper has no link {number}")
    await send(app, links[number - 1].url, f"the {links[number - 1].kind} link")


for _number in range(1, 10):
    action.add(f"copy_link_{_number}", f"Copy link {_number}", str(_number), partial(_copy_numbered, _number))


@action("Copy the title with its link", "c", words="share send")
async def copy_title(app: Host) -> None:
    paper = app.current().paper
    if not paper.title:
        if not paper.links:
            raise PaperdeckError("This paper has no title and no link")
        link, _ = _best_link(app, "paper")
        await send(app, link.url, f"the {link.kind} link", preface="No title. ")
    elif paper.links:
        await send(app, f"{paper.title} {_best_link(app, 'paper')[0].url}", "the title and link")
    else:
        await send(app, paper.title, "the title", preface="No link. ")


async def open_in_browser(app: Host, link: Link, preface: str = "") -> None:
    from paperdeck.tui.desktop.browser import open_link

    try:
        await app.in_background(lambda: open_link(link.url, app.reader.settings.browser), "desktop")
        said = styled(f"{preface}Opening the {link.kind} link")
    except PaperdeckError as error:
        said = styled(f"{preface}Could not open the {link.kind} link ({error})", "error")
    app.reader.message = join(said, styled(link.url, "link"), between=": ")


@action("Open the paper", "o", words="browser web pdf")
async def open_paper(app: Host) -> None:
    await open_in_browser(app, *_best_link(app, "paper"))


@action("Open the code", "O", words="browser web github repository")
async def open_code(app: Host) -> None:
    link, preface = _best_link(app, "code")
    if preface and link.kind != "project":
        raise PaperdeckError("This paper has no code link")
    await open_in_browser(app, link, preface)
