"""The requests of one download: redirects, retries, validators, progress and cancelling."""

import time
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any, NamedTuple, Self
from urllib.parse import urljoin

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.venues import retries
from paperdeck.seeds.venues.addresses import host_of, is_web_address, without_password
from paperdeck.seeds.venues.outcomes import Cancelled, Refused
from paperdeck.seeds.venues.transfer import Interrupted, Reply, Stalled, Transfer, open_client

POLL = 0.05
MOST_REDIRECTS = 10
REDIRECTS = frozenset({301, 302, 303, 307, 308})
CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}

# By host, and shared between downloads: refreshing several arXiv queries must keep the pause too.
_last_request: dict[str, float] = {}


class Step(NamedTuple):
    """What `progress` shows during a request. With no count of its own, it counts kilobytes."""

    activity: str
    done: int | None = None
    total: int | None = None


class ServiceRules(NamedTuple):
    """What one service asks of its callers."""

    pause: float = 0.0  # seconds between requests
    headers_for: Callable[[str], dict[str, str]] = lambda url: {}  # asked afresh after each redirect
    throttling: frozenset[int] = frozenset()  # statuses that are waited out, for twice as long each time


class Session:
    def __init__(
        self,
        addresses: Mapping[str, str],
        earlier: Mapping[str, Any],
        progress: Callable[[str, int, int | None], None] | None,
        cancelled: Callable[[], bool] | None,
    ) -> None:
        self.addresses = addresses
        self.earlier = earlier  # the validators of the last download
        self.file_validators: dict[str, dict[str, str]] = {}
        self._progress = progress
        self._cancelled = cancelled
        self._shown: tuple[str, int, int | None] | None = None
        self._client = open_client()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._client.close()

    def forget_replies(self) -> None:
        """Drop the validators of a source that failed, or its next 304 would pass for success."""
        self.file_validators = {}

    def check_cancelled(self) -> None:
        if self._cancelled and self._cancelled():
            raise Cancelled

    def report(self, activity: str, done: int, total: int | None) -> None:
        self.check_cancelled()
        if self._progress and self._shown != (activity, done, total):
            self._shown = (activity, done, total)
            self._progress(activity, done, total)

    def fetched_before(self, url: str) -> bool:
        return without_password(url) in self.earlier.get("files", {})

    def get(self, url: str, step: Step, rules: ServiceRules | None = None) -> Reply:
        """Return a successful reply, or raise SourceError."""
        reply = self._get_with_retries(url, step, rules or ServiceRules(), {})
        if reply.status == HTTPStatus.NOT_MODIFIED:
            raise _refusal(reply)
        return reply

    def get_file(self, url: str, step: Step, rules: ServiceRules | None = None) -> Reply:
        """Return a reply as `get` does, and remember its validators for the next download."""
        return self._remember(url, self.get(url, step, rules))

    def get_if_changed(self, url: str, step: Step, rules: ServiceRules | None = None) -> Reply | None:
        """Return a reply as `get_file` does, or None if it has not changed since the last download."""
        known = self.earlier.get("files", {}).get(without_password(url), {})
        conditions = {CONDITIONS[name]: value for name, value in known.items() if name in CONDITIONS}
        if not conditions:
            return self.get_file(url, step, rules)
        reply = self._get_with_retries(url, step, rules or ServiceRules(), conditions)
        return None if reply.status == HTTPStatus.NOT_MODIFIED else self._remember(url, reply)

    def post(self, url: str, form: Mapping[str, str], step: Step) -> Reply:
        """Send a form as JSON, once. A redirect is refused, since the form may hold a password."""
        reply = self._exchange(url, step, {}, form)
        self._client.cookies.clear()  # a token in a cookie would escape the rules for where it is sent
        if reply.status != HTTPStatus.OK:
            raise _refusal(reply)
        return reply

    def _remember(self, url: str, reply: Reply) -> Reply:
        found = {name: reply.headers.get(name, "") for name in CONDITIONS}
        usable = {name: value for name, value in found.items() if value and value.isascii()}
        self.file_validators[without_password(url)] = usable
        return reply

    def _get_with_retries(
        self, url: str, step: Step, rules: ServiceRules, conditions: dict[str, str]
    ) -> Reply:
        attempt = 0
        while True:
            attempt += 1
            wait = retries.backoff(attempt)
            try:
                reply = self._follow_redirects(url, step, rules, conditions)
            except Interrupted as error:
                if attempt >= (
                    retries.ATTEMPTS_AT_A_STALL if isinstance(error, Stalled) else retries.ATTEMPTS
                ):
                    raise
            else:
                if reply.status in (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED):
                    return reply
                attempts = retries.ATTEMPTS
                if reply.status in rules.throttling:
                    attempts = retries.ATTEMPTS_WHEN_THROTTLED
                    wait = max(wait, rules.pause * 2 ** (attempt - 1))
                elif reply.status not in retries.PASSING_STATUSES:
                    raise _refusal(reply)
                asked = retries.requested_wait(reply) or 0.0
                if asked > retries.LONGEST_WAIT:
                    raise _refusal(reply, f" and asks to wait {asked / 60:,.0f} minutes")
                if attempt >= attempts:
                    raise _refusal(reply, f" {attempt} times")
                wait = max(wait, asked)
            self._wait(wait, Step(f"Waiting {wait:.0f} s to ask {host_of(url)} again", 0))

    def _follow_redirects(
        self, url: str, step: Step, rules: ServiceRules, conditions: dict[str, str]
    ) -> Reply:
        host = host_of(url)
        if host in _last_request:
            self._wait(_last_request[host] + rules.pause - time.monotonic(), step)
        for _ in range(MOST_REDIRECTS + 1):
            try:
                reply = self._exchange(url, step, conditions | rules.headers_for(url))
            finally:
                _last_request[host] = time.monotonic()
            if reply.status not in REDIRECTS or "Location" not in reply.headers:
                return reply
            url = urljoin(url, reply.headers["Location"])
            if not is_web_address(url):
                raise SourceError(f"{host} redirects to something other than a web address")
        raise SourceError(f"{host} redirects more than {MOST_REDIRECTS} times")

    def _exchange(
        self, url: str, step: Step, headers: dict[str, str], form: Mapping[str, str] | None = None
    ) -> Reply:
        transfer = Transfer(self._client, url, headers, form)
        self._show(step, 0, None)
        transfer.start()
        try:
            while transfer.is_alive():
                transfer.join(POLL)
                self._show(step, transfer.received, transfer.expected)
        finally:
            transfer.abandoned = True
        return transfer.reply()

    def _wait(self, seconds: float, step: Step) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._show(step, 0, None)
            time.sleep(min(left, POLL))

    def _show(self, step: Step, received: int, expected: int | None) -> None:
        if step.done is not None:
            self.report(step.activity, step.done, step.total)
        else:
            self.report(
                f"{step.activity} (kB)", -(-received // 1000), -(-expected // 1000) if expected else None
            )


def _refusal(reply: Reply, detail: str = "") -> Refused:
    phrase = next((f" {status.phrase}" for status in HTTPStatus if status == reply.status), "")
    return Refused(f"{host_of(reply.url)} answered {reply.status}{phrase}{detail}", reply.status, reply.body)
