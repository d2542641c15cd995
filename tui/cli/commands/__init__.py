"""One module a command, with its `DESCRIPTION`, `declare(parser)` and `run(arguments) -> exit status`."""

COMMANDS = {
    "add": "add files, folders, URLs or standard input to the library",
    "fetch": "download a conference by name, or refresh what was fetched",
    "sources": "list the sources in the library",
    "remove": "take a source out of the library",
    "search": "list or export the papers that match a query",
    "show": "print a paper in full",
    "download": "get papers' PDFs, their text and the code links in them",
    "text": "print the whole text of a paper",
    "similar": "list the papers nearest to one",
    "suggest": "rank unread papers from your stars and skips",
    "topics": "chart what some papers are about",
    "follow": "follow a search under a name, or list the follows",
    "unfollow": "stop following a search",
    "inbox": "list what has arrived for your follows",
    "mark": "star, skip, note or tag papers",
    "backup": "write your marks, with their papers, to a file",
    "restore": "merge a backup into the library",
    "embed": "prepare the library for searching by meaning",
    "doctor": "check the library, index, settings and clipboard",
    "completion": "print a completion script for bash, zsh or fish",
}
