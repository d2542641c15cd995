"""Made-up rows in the shapes of a conference programme and of Paper Copilot."""

from support.papers import made_up


def event(number, session, day, board, hour=11, **fields):
    """A poster in July 2031, when the 15th is a Tuesday."""
    paper = made_up(number)
    return {
        "id": number,
        "name": paper["title"],
        "abstract": paper["abstract"],
        "authors": [{"fullname": name, "institution": "Weft Institute"} for name in paper["authors"]],
        "eventtype": "Poster",
        "topic": "Mending->Heels",
        "virtualsite_url": f"https://icml.cc/virtual/2031/poster/{number}",
        "session": session,
        "starttime": f"2031-07-{day}T{hour:02}:00:00-07:00",
        "endtime": f"2031-07-{day}T{hour + 2:02}:30:00-07:00",
        "room_name": "East Hall",
        "poster_position": board,
        **fields,
    }


def copilot(number, rating, **fields):
    paper = made_up(number)
    return {
        **{key: paper[key] for key in ("title", "abstract", "venue", "year")},
        "author": ";".join(paper["authors"]),
        "status": "Poster",
        "track": "main",
        "rating": rating,
        "rating_avg": [0, 0],
        "gs_citation": -1,
        "aff": "University of Wool, North+Sock Labs;",
        "primary_area": "laundry theory",
        "tldr": "",
        "gender": "F;M",
        "homepage": "https://example.org/~private",
        **fields,
    }
