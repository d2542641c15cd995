import gzip
import re
import subprocess
import sys

import pytest

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.venues import Target, catalogue, resolve
from paperdeck.seeds.venues.editions import venues


@pytest.mark.parametrize("name", ["icml2025", "ICML 2025", " icml-2025 ", "ICML'25", "icml_2025"])
def test_a_conference_has_many_spellings(name):
    assert resolve(name) == [Target("icml2025", "icml2025", "ICML 2025")]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("icml2020-2025", "icml2020 icml2021 icml2022 icml2023 icml2024 icml2025"),
        ("ICML 2024–25", "icml2024 icml2025"),
        ("naacl2022-2024", "naacl2022 naacl2024"),
        ("nips2021", "neurips2021"),
        ("l4dc2024", "l4dc2024"),
        ("aistats99", "aistats1999"),
    ],
)
def test_ranges_and_aliases(name, expected):
    assert [target.name for target in resolve(name)] == expected.split()


@pytest.mark.parametrize(
    ("name", "location"),
    [
        ("PMLR: 267", "pmlr:v267"),
        ("pmlr:r5", "pmlr:r5"),
        ("openreview:MadeUp.cc/2025/Conference/", "openreview:MadeUp.cc/2025/Conference"),
        ('arXiv:  ti:"tea pot" \x00 AND\ncat:cs.LG', 'arxiv:ti:"tea pot" AND cat:cs.LG'),
        ("HTTPS://example.org/My%20List.bib.gz #top", "https://example.org/My%20List.bib.gz"),
        ("https://proceedings.mlr.press/v267/", "pmlr:v267"),
        ("https://openreview.net/group?id=MadeUp.cc%2F2025&referrer=x#tab-oral", "openreview:MadeUp.cc/2025"),
        ("https://arxiv.org/list/cs.LG/recent", "arxiv:cs.LG"),
        ("https://arxiv.org/abs/2501.00001v2", "arxiv:2501.00001v2"),
    ],
)
def test_a_location_resolves_to_the_same_target(name, location):
    [target] = resolve(name)
    assert target.location == location
    assert resolve(target.location) == [target]
    assert re.fullmatch(r"[a-z0-9-]+", target.name)


def test_the_catalogue_is_newest_first_and_resolves():
    listed = catalogue()
    assert all(resolve(target.location) == resolve(target.title) == [target] for target in listed)
    years = [target.name[-4:] for target in listed]
    assert years == sorted(years, reverse=True)
    promised = "neurips2025 iclr2026 aistats2024 colt2024 uai2024 corl2024 acl2024 emnlp2024 naacl2024"
    assert set(promised.split()) <= {target.name for target in listed}


def test_every_listed_year_has_a_source_and_a_volume_of_its_own():
    assert all(venue.feeds(year) for venue in venues() for year in venue.listed_years())
    volumes = [volume for venue in venues() for volume in venue.pmlr.values()]
    assert len(volumes) == len(set(volumes))


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("icmll2024", "nearest: icml2024"),
        ("nuerips 2023", "neurips2023"),
        ("icml1990", "nearest: icml2013"),
        ("naacl2023", "naacl2024, naacl2022"),
        ("colt2089", "pmlr:vN"),
        ("icml", "needs a year"),
        ("zzzzzz", "fetch --list"),
        ("", "fetch --list"),
        ("pmlr:../v1", "like pmlr:v267"),
        ("openreview:", "needs a venue id"),
        ("arxiv: ()", "needs a query"),
        ("http://", "not a valid"),
        ("https://[broken/x", "not a valid"),
        ("ftp://example.org/a.bib", "unknown venue"),
    ],
)
def test_an_unknown_name_gets_advice(name, advice):
    with pytest.raises(SourceError, match=re.escape(advice)):
        resolve(name)


def test_a_password_stays_out_of_the_name_and_title():
    [target] = resolve("https://ada:hunter2@example.org/")
    assert "hunter2" not in target.name + target.title


def test_listing_venues_loads_no_http_client():
    program = "import sys, paperdeck.seeds.venues as v; v.catalogue(); sys.exit('httpx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_volume_numbers_agree_with_the_corpus(data):
    volumes = {(venue.name, year): volume for venue in venues() for year, volume in venue.pmlr.items()}
    text = gzip.decompress((data / "corpus" / "pmlr.jsonl.gz").read_bytes()).decode()
    found = set(re.findall(r'"venue": ?"(\w+)", ?"year": ?"?(\d+)"?, ?"url": ?"[^"]*press/([vr]\d+)/', text))
    seen = {(name.lower(), year): volume for name, year, volume in found}
    # The corpus files v172 under 2023, but the volume's own record says that it is MIDL 2022.
    seen["midl", "2022"] = seen.pop(("midl", "2023"))
    shared = volumes.keys() & seen.keys()
    assert len(shared) > 100
    assert {key: volumes[key] for key in shared} == {key: seen[key] for key in shared}
