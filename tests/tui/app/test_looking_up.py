from support.deck import reading
from support.venue_server import made_up_papers, venue_server


async def test_the_palette_fills_in_a_bare_doi_in_the_background(stock, monkeypatch):
    with venue_server(monkeypatch) as server:
        server.crossref = [paper] = made_up_papers(1)
        stock([{"title": "", "doi": paper.doi}, {"title": "", "doi": "10.5555/unknown"}])
        async with reading() as deck:
            await deck.command("Look up bare")
            await deck.expect("filled in 1 of 2 papers")
            await deck.expect(paper.title)
            assert deck.reader.background.problems == ["10.5555/unknown: Crossref has no such DOI"]
