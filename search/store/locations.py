"""A source's location, as it may be stored."""

import re


def public_location(location: str) -> str:
    """Return a URL without its user name and password, and any other location as it is."""
    return re.sub(r"(?i)^(https?://)[^/?#]*@", r"\1", location)
