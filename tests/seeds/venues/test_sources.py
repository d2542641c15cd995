import socket

import pytest

from paperdeck.seeds.venues.addresses import variable_for
from support import venue_replies as replies
from support.venue_server import CHALLENGE, DROP, ERROR_PAGE, Answer, made_up_papers

BIBLIOGRAPHY = "bibliography.bib"
NO_ABSTRACTS = replies.pmlr_bibliography("v267", [each._replace(abstract="") for each in made_up_papers(2)])


@pytest.fixture
def everywhere(server):
    server.pmlr["v267"] = made_up_papers(4)
    server.sites["icml", 2025] = made_up_papers(3)
    server.openreview["ICML.cc/2025/Conference"] = made_up_papers(2)


@pytest.fixture
def closed_port():
    with socket.socket() as held:  # bound but not listening, so nothing else can take it
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(404), "404 Not Found"),
        (DROP, "dropped the connection"),
        (ERROR_PAGE, 'HTML page ("Down for repairs")'),
        (Answer(body=NO_ABSTRACTS), "no abstracts"),
        (Answer(body=""), "empty"),
        (
            Answer(body="Service temporarily unavailable, so please try this request again in a while."),
            "no papers found",
        ),
    ],
)
def test_the_next_source_answers_and_both_are_named(server, fetch, everywhere, answer, cause):
    server.always(BIBLIOGRAPHY, answer)
    result = fetch("icml2025")
    assert (result.origin, len(result.records), result.degraded) == ("icml.cc", 3, False)
    assert result.notes[0].startswith("PMLR v267 was tried first") and cause in result.notes[0]


def test_when_all_fail_each_cause_is_given(server, failure):
    server.always(".json", ERROR_PAGE)
    server.always("/notes", CHALLENGE)
    message = failure("icml2025")
    assert all(
        part in message for part in ("ICML 2025", "404", "icml.cc: the reply is an HTML", "403 challenge")
    )


def test_a_stand_in_does_not_replace_a_better_source(server, fetch, everywhere):
    result = fetch("icml2025")
    server.always(BIBLIOGRAPHY, Answer(500))
    for _ in range(2):
        result = fetch("icml2025", after=result)
        assert (result.origin, result.degraded) == ("icml.cc", True)
    server.always(BIBLIOGRAPHY, None)
    result = fetch("icml2025", after=result)
    assert (result.origin, result.degraded) == ("PMLR v267", False)


def test_a_better_source_takes_over_once_it_is_published(server, fetch, everywhere):
    volume = server.pmlr.pop("v267")
    first = fetch("icml2025")
    assert fetch("icml2025", after=first) is None
    server.pmlr["v267"] = volume
    assert fetch("icml2025", after=first).origin == "PMLR v267"


def test_a_bad_reply_is_never_taken_as_unchanged(server, fetch, everywhere):
    server.always(BIBLIOGRAPHY, ERROR_PAGE._replace(headers={"ETag": '"bad"'}))
    fetch("icml2025", after=fetch("icml2025"))
    assert "if-none-match" not in server.asked(BIBLIOGRAPHY)[1].headers


def test_offline_names_the_file_to_add(server, failure, closed_port, monkeypatch):
    for service in server.addresses:
        monkeypatch.setenv(variable_for(service), closed_port)
    message = failure("icml2025")
    assert message.count("cannot reach") == 1
    assert f"download {closed_port}/v267/assets/bib/bibliography.bib elsewhere" in message
    assert "paperdeck add" in message


def test_the_environment_wins_over_the_configured_address(
    server, fetch, everywhere, closed_port, monkeypatch
):
    assert fetch("icml2025", addresses={"pmlr": closed_port}).origin == "PMLR v267"
    monkeypatch.delenv("PAPERDECK_PMLR_URL")
    assert fetch("icml2025", addresses={"pmlr": closed_port}).origin == "icml.cc"
    assert fetch("icml2025", addresses={"pmlr": server.addresses["pmlr"] + "/"}).origin == "PMLR v267"


def test_a_bad_address_is_named(server, failure, monkeypatch):
    assert "[addresses] has no 'pmrl'" in failure("icml2025", addresses={"pmrl": server.url})
    monkeypatch.setenv("PAPERDECK_ARXIV_URL", "127.0.0.1")
    assert "PAPERDECK_ARXIV_URL is not an http" in failure("icml2025")
    assert not server.requests
