"""Filling in papers that are known only by an identifier."""

from paperdeck.search import PaperdeckError
from paperdeck.tui.actions.host import Host
from paperdeck.tui.actions.sources import action


@action("Look up bare DOIs and arXiv ids", words="lookup crossref fill in titles metadata", needs_rows=False)
def lookup(app: Host) -> None:
    background = app.reader.background
    # Two at once would ask twice as often as the services allow.
    if any(job.task == "lookup" for job in background.cancellable):
        raise PaperdeckError("A lookup is running already")
    background.start("lookup")
    app.reader.say("Looking papers up at arXiv and Crossref…")
