"""Where each service is, and how to send its requests elsewhere."""

import os
from collections.abc import Mapping
from urllib.parse import unquote, urlsplit

from paperdeck.seeds.errors import SourceError

DEFAULT_ADDRESSES: dict[str, str] = {
    "pmlr": "https://proceedings.mlr.press",
    "icml": "https://icml.cc",
    "neurips": "https://neurips.cc",
    "iclr": "https://iclr.cc",
    "cvpr": "https://cvpr.thecvf.com",
    "iccv": "https://iccv.thecvf.com",
    "eccv": "https://eccv.ecva.net",
    "colm": "https://colm.cc",
    "openreview": "https://api2.openreview.net",
    "openreview_v1": "https://api.openreview.net",
    "acl_xml": "https://raw.githubusercontent.com/acl-org/acl-anthology/master/data/xml",
    "acl": "https://aclanthology.org",
    "arxiv": "https://export.arxiv.org",
    "mlanthology": "https://raw.githubusercontent.com/rbnyng/mlanthology/main",
    "papercopilot": "https://raw.githubusercontent.com/papercopilot/paperlists/main",
    "crossref": "https://api.crossref.org",
}


def variable_for(service: str) -> str:
    return f"PAPERDECK_{service.upper()}_URL"


def effective_addresses(configured: Mapping[str, str]) -> dict[str, str]:
    """Return each base address without a final slash: the environment's, the configured or the default."""
    for service in configured:
        if service not in DEFAULT_ADDRESSES:
            raise SourceError(f"[addresses] has no {service!r}; it takes {', '.join(DEFAULT_ADDRESSES)}")
    addresses = {}
    for service, default in DEFAULT_ADDRESSES.items():
        variable = variable_for(service)
        address = os.environ.get(variable) or configured.get(service, default)
        if not is_web_address(address):
            setting = variable if os.environ.get(variable) else f"{service} in [addresses]"
            raise SourceError(f"{setting} is not an http or https address")
        addresses[service] = address.rstrip("/")
    return addresses


def is_web_address(url: object) -> bool:
    if not isinstance(url, str) or not url.isprintable():
        return False
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def host_of(url: str) -> str:
    """Return the host and port, without any password."""
    return urlsplit(url).netloc.rpartition("@")[2]


def without_password(url: str) -> str:
    return urlsplit(url)._replace(netloc=host_of(url)).geturl()


def file_name(url: str) -> str:
    """Return the last part of the path, or else the host."""
    return unquote(urlsplit(url).path.rstrip("/").rpartition("/")[2]) or host_of(url)
