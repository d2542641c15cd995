"""What makes a web address sound, and two addresses the same."""

from paperdeck.seeds.text.patterns import deferred

_WEB_URL = deferred(
    r"(?i:https?)://(?:[^\W_][\w.-]*|\[[0-9a-fA-F:.]+\])(?::[0-9]{1,5})?(?:[/?#][^ <>\"\\{}`]*)?"
)


def is_web_url(url: str) -> bool:
    """Whether this is an http(s) address with a host, and no password, white space, markup or control."""
    return url.isprintable() and _WEB_URL.fullmatch(url) is not None


def host_and_path(url: str) -> tuple[str, str]:
    """Return the host in lower case without "www.", and the path without its outer slashes."""
    host, _, path = url.partition("://")[2].partition("/")
    return host.lower().removeprefix("www."), path.strip("/")


def identity(url: str) -> str:
    """Return a key that is equal for two ways of writing one address."""
    return url.partition("://")[2].lower().removeprefix("www.").rstrip("/").removesuffix(".git")
