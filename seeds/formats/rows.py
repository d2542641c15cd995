"""A record from named values: a table's row or a flat JSON object."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from paperdeck.seeds.formats import identifiers, names, values
from paperdeck.seeds.formats.columns import Layout
from paperdeck.seeds.formats.fields import check_length, kinded_links, make_record, web_addresses
from paperdeck.seeds.links import KINDS as LINK_KINDS
from paperdeck.seeds.paper.field import Field, Type
from paperdeck.seeds.paper.fields import FIELDS
from paperdeck.seeds.paper.record import FIXED_FIELDS, Record

# The declared fields that a record keeps in `more`.
MORE_FIELDS = {
    name: field
    for name, field in FIELDS.items()
    if field.merge and not field.derived_from and name not in FIXED_FIELDS
}

_DETAILS = ("volume", "number", "pages", "publisher", "series", "address", "edition", "isbn", "issn", "pmid")
_INNER_TEXT = ("value", "name", "display_name", "text", "url", "uri", "href", "term", "tag")
_UNTIDY_NAME = re.compile(r"[\\{}$&<,;*\n\t\xa0ÂÃÄÅ\u0300-\u036f]|  ")


class RowReader:
    """Decides once, for a set of names, how each row that has them becomes a record."""

    def __init__(self, layout: Layout, plain: bool = False) -> None:
        self._plain = plain
        self._single = [(field, layout[field], _SINGLE[field]) for field in layout if field in _SINGLE]
        self._more = [
            (name, layout[name], _reader(MORE_FIELDS[name], plain)) for name in layout if name in MORE_FIELDS
        ]
        self._keywords = layout.get("keywords", [])
        self._links = [(name, kind) for kind in LINK_KINDS for name in layout.get(kind, ())]
        self._links += [(name, "") for name in layout.get("links", ())]
        self._cited = any(field in layout for field in (*_DETAILS, *_ADJUSTING))

    def __call__(self, row: Mapping[str, Any]) -> Record:
        fields: dict[str, Any] = {}
        for field, keys, read in self._single:
            for key in keys:
                if (value := row.get(key)) and (value := read(value)):
                    fields[field] = value
                    break
        for field, keys, read in self._more:
            found = (read(row[key]) for key in keys if row.get(key) is not None)
            if known := [value for value in found if value not in (None, "", [], {})]:
                fields.setdefault("more", {})[field] = known[0]
        if self._keywords:
            fields["keywords"] = [word for key in self._keywords for word in _keywords(row.get(key))]
        if self._links:
            links = [link for key, kind in self._links for link in _links(row.get(key), kind)]
            fields["links"] = links
        if self._cited:
            _gather_details(fields)
        return make_record(plain=self._plain, **fields)


def _reader(field: Field, plain: bool) -> Callable[[Any], Any]:
    """Choose what turns a cell into the field's value. paperdeck's own exports hold it as it was shown."""
    if field.read and not plain:
        return field.read
    match field.type:
        case Type.TEXT:
            return text_of if plain else lambda value: values.plain(_label(value))
        case Type.TEXTS:
            return _keywords if plain else lambda value: list(values.unique_keywords(_keywords(value)))
        case Type.NUMBER:
            return lambda value: values.number_of(text_of(value))
        case Type.JSON:
            return lambda value: value


def text_of(value: object) -> str:
    """Return the text of a value that may be a number, a list or an object around its text."""
    if isinstance(value, str):
        check_length(value)
        return value.strip()
    if isinstance(value, dict):
        return next((text_of(value[key]) for key in _INNER_TEXT if value.get(key)), "")
    if isinstance(value, list | tuple):
        return next(filter(None, map(text_of, value)), "")
    if value is None or isinstance(value, bool) or value != value:
        return ""
    return str(value).removesuffix(".0")


def _title(value: object) -> str:
    return value if isinstance(value, str) and not value.isspace() else _prose(value, "title")


def _abstract(value: object) -> str:
    if isinstance(value, list):
        return " ".join(_prose(sentence, "abstract") for sentence in value)
    return value if isinstance(value, str) else _prose(value, "abstract")


def _prose(value: object, field: str) -> str:
    text = text_of(value)
    if not text and (value is True or isinstance(value, dict)):
        raise ValueError(f"the {field} is not text")
    return text


def _label(value: object) -> str:
    text = text_of(value)
    return "" if values.is_placeholder(text) else text


def _number(value: object) -> str:
    return _label(value).removesuffix(".0")


def _address(value: object) -> str:
    found = web_addresses(value if isinstance(value, str) else text_of(value))
    return found[0] if found else ""


def _year(value: object) -> int | None:
    return value if type(value) is int and value in values.YEARS else values.year_of(value)


def authors_of(value: object) -> tuple[str, ...]:
    if isinstance(value, tuple):
        return value  # JSON has no tuples: these come from a reader that knows them to be right
    if isinstance(value, dict):
        value = [value]
    if not isinstance(value, list):
        return names.split_names(text_of(value))
    try:
        together = " ".join(value)
    except TypeError:
        return tuple(filter(None, map(_author, value)))
    check_length(together)
    if _UNTIDY_NAME.search(f" {together} "):
        return names.split_names(together) if len(value) == 1 and ";" in together else names.people(value)
    return tuple(value)


def _author(author: object) -> str:
    if isinstance(author, list):
        family, given, suffix = (*map(text_of, author), "", "", "")[:3]
        return names.joined(given, family, suffix)
    if not isinstance(author, dict):
        return names.person(text_of(author))

    def part(*keys: str) -> str:
        return next(filter(None, (text_of(author.get(key)) for key in keys)), "")

    if family := part("family", "last", "lastName", "last_name", "lastname", "surname", "familyName"):
        given = part("given", "first", "firstName", "first_name", "firstname", "forename", "givenName")
        between = (part("middle"), part("dropping-particle"), part("non-dropping-particle"))
        return names.joined(" ".join([given, *between]), family, part("suffix"))
    if literal := part("literal"):
        return values.plain(literal)
    return names.person(part("fullname", "full_name", "fullName", "author", *_INNER_TEXT[:4], "given"))


def _decision(value: object) -> str:
    text = _label(value)
    return values.known_decision(text) or text


def _keywords(value: object) -> list[str]:
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, list) and len(value) != 1:
        return list(map(text_of, value))
    return values.split_keywords(text_of(value))


def _links(value: object, kind: str) -> list[tuple[str, str]]:
    if isinstance(value, list):
        return [link for item in value for link in _links(item, kind)]
    if isinstance(value, dict):
        if "url" not in value and "href" not in value:
            return [link for key in value for link in _links(value[key], key if key in LINK_KINDS else kind)]
        kind = value["kind"] if value.get("kind") in LINK_KINDS else kind
        value = value.get("url") or value.get("href")
    return [(url, said or kind) for url, said in kinded_links(text_of(value))]


def _gather_details(fields: dict[str, Any]) -> None:
    """Move what only a citation needs under `details`."""
    status, track = fields.pop("status", ""), fields.pop("track", "")
    fields.setdefault("decision", status or ("" if track.lower() == "main" else track))
    pages = values.page_range(fields.pop("first_page", ""), fields.pop("last_page", ""))
    fields.setdefault("pages", pages)
    if "pmid" in fields:
        fields.setdefault("url", identifiers.pubmed_url(fields["pmid"]))
    details = [(name, fields.pop(name)) for name in _DETAILS if name in fields]
    details.append(("editor", " and ".join(fields.pop("editor", ()))))
    fields["details"] = values.container(fields.get("entry_type"), fields.get("venue", "")) + details


_ADJUSTING = ("status", "track", "first_page", "last_page", "editor", "entry_type")
_SINGLE: dict[str, Callable[[Any], object]] = {
    "title": _title,
    "abstract": _abstract,
    "authors": authors_of,
    "editor": authors_of,
    "venue": _label,
    "year": _year,
    "url": _address,
    "pdf": _address,
    "doi": text_of,
    "arxiv": text_of,
    "openreview": _label,
    "decision": _decision,
    "status": lambda value: values.known_decision(text_of(value)),
    "track": _label,
    "cite_key": _label,
    "entry_type": lambda value: values.entry_type_of(text_of(value)),
    **dict.fromkeys((*_DETAILS, "first_page", "last_page"), _number),
    "pmid": lambda value: identifiers.pmid_in(_number(value)),
}
