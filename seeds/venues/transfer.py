"""One HTTP exchange, on a thread of its own so that its caller can walk away from a stall."""

import functools
import gzip
import io
import ssl
import threading
import time
import zlib
from collections.abc import Mapping
from typing import NamedTuple

import httpx

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.venues.addresses import host_of, without_password
from paperdeck.seeds.venues.outcomes import Unreachable
from paperdeck.seeds.version import VERSION

USER_AGENT = f"paperdeck/{VERSION} (terminal reader for research papers; httpx/{httpx.__version__})"
CONNECT_TIMEOUT = 10.0
READ_TIMEOUT = 30.0
LONGEST_TRANSFER = 1800.0  # a trickle of bytes never trips the read time-out
SIZE_LIMIT = 300_000_000


class Reply(NamedTuple):
    url: str
    status: int
    headers: httpx.Headers
    body: bytes


class Interrupted(SourceError):
    """The connection was made and then lost, so another attempt may work."""


class Stalled(Interrupted):
    """The server went silent. Each attempt costs a whole time-out, so fewer are made."""


def open_client() -> httpx.Client:
    try:
        return httpx.Client(
            headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"},
            timeout=httpx.Timeout(READ_TIMEOUT, connect=CONNECT_TIMEOUT),
            verify=_certificates(),
        )
    except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
        raise SourceError(f"the proxy or certificate settings cannot be used: {error}") from None


@functools.cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


class Transfer(threading.Thread):
    """One request on its own thread. Start it, watch `received` while it is alive, then take `reply()`."""

    def __init__(
        self, client: httpx.Client, url: str, headers: Mapping[str, str], form: Mapping[str, str] | None
    ) -> None:
        """Prepare a GET or, with a `form`, a POST of it as JSON."""
        super().__init__(name="fetch", daemon=True)
        self.received = 0
        self.expected: int | None = None
        self.abandoned = False
        self._client = client
        self._url = url
        self._headers = headers
        self._form = form
        self._outcome: Reply | Exception = Interrupted("the transfer did not finish")

    def run(self) -> None:
        try:
            self._outcome = self._receive()
        except Exception as error:  # raised again on the caller's thread
            self._outcome = error

    def reply(self) -> Reply:
        if isinstance(self._outcome, Reply):
            return self._outcome
        raise _in_plain_words(self._outcome, self._url) from None

    def _receive(self) -> Reply:
        deadline = time.monotonic() + LONGEST_TRANSFER
        method = "GET" if self._form is None else "POST"
        with self._client.stream(method, self._url, headers=self._headers, json=self._form) as response:
            length = response.headers.get("Content-Length", "")
            self.expected = int(length) if length.isdecimal() and response.is_success else None
            _check_size(self.expected or 0)
            chunks = []
            for chunk in response.iter_raw():
                if self.abandoned:
                    raise Interrupted("the transfer was abandoned")
                if time.monotonic() > deadline:
                    raise SourceError(f"the reply took longer than {LONGEST_TRANSFER / 60:g} minutes")
                chunks.append(chunk)
                self.received += len(chunk)
                _check_size(self.received)
        body = b"".join(chunks)
        if response.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip"):
            body = inflate(body)
        return Reply(self._url, response.status_code, response.headers, body)


def inflate(compressed: bytes) -> bytes:
    """Unpack a gzip reply. Unlike httpx, this stops at the size limit and notices a stream cut short."""
    try:
        body = gzip.GzipFile(fileobj=io.BytesIO(compressed)).read(SIZE_LIMIT + 1)
    except (EOFError, OSError, zlib.error):
        raise Interrupted("the compressed reply is damaged or cut short") from None
    _check_size(len(body))
    return body


def _check_size(size: int) -> None:
    if size > SIZE_LIMIT:
        raise SourceError(f"the reply is larger than the limit of {SIZE_LIMIT / 1e6:g} MB")


def _in_plain_words(error: Exception, url: str) -> Exception:
    host = host_of(url)
    if isinstance(error, httpx.ConnectError) and "CERTIFICATE_VERIFY_FAILED" in str(error):
        return SourceError(f"the certificate of {host} could not be verified")
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
        cause = str(error).rpartition("] ")[2].lower() or "timed out"
        return Unreachable(f"cannot reach {host} ({cause})", without_password(url))
    if isinstance(error, httpx.TimeoutException):
        return Stalled(f"{host} sent nothing for {READ_TIMEOUT:g} s")
    if isinstance(error, httpx.NetworkError | httpx.RemoteProtocolError):
        return Interrupted(f"{host} dropped the connection")
    if isinstance(error, httpx.HTTPError | httpx.InvalidURL | UnicodeError):
        # Not the error's own text, which can quote a header and so the token.
        return SourceError(f"the request to {host} could not be made ({type(error).__name__})")
    return error
