"""MODS, which library catalogues, Zotero, JabRef, bibutils and the ACL Anthology write."""

from xml.etree.ElementTree import Element

from paperdeck.seeds.formats import identifiers, names, values
from paperdeck.seeds.formats.fields import make_record, web_addresses
from paperdeck.seeds.formats.xml.elements import text_at, texts_at
from paperdeck.seeds.paper.record import Record

_AUTHOR_ROLES = {"author", "aut", "creator", "cre", "dissertant", "dis"}
_EDITOR_ROLES = {"editor", "edt"}
_TYPE_BY_HOST = {
    "conference publication": "inproceedings",
    "academic journal": "article",
    "journal": "article",
    "periodical": "article",
    "book": "incollection",
}


def mods_record(mods: Element, ancestors: list[Element]) -> Record:
    host = next(iter(mods.findall("relatedItem[@type='host']")), Element("relatedItem"))

    def either(path: str) -> str:
        return text_at(mods, path) or text_at(host, path)

    def part(*kinds: str) -> str:
        return next(filter(None, (either(f"part/detail[@type='{kind}']/number") for kind in kinds)), "")

    def identifier(kind: str) -> str:
        return text_at(mods, f"identifier[@type='{kind}']")

    kind, venue = _entry_type(mods, host), _title(host)
    addresses = web_addresses(" ".join([*texts_at(mods, "location/url"), identifier("uri")]))
    pages = values.page_range(either("part/extent/start"), either("part/extent/end"))
    dates = ("originInfo/dateIssued", "part/date", "originInfo/copyrightDate", "originInfo/dateCreated")
    return make_record(
        title=_title(mods),
        abstract="\n\n".join(texts_at(mods, "abstract")),
        authors=_people(mods, _AUTHOR_ROLES | {""}),
        editors=_people(mods, _EDITOR_ROLES) or _people(host, _EDITOR_ROLES),
        venue=venue,
        year=next(filter(None, (values.year_of(either(path)) for path in dates)), None),
        url=next(iter(addresses), ""),
        links=[(address, "") for address in addresses[1:]],
        doi=identifier("doi") or identifier("DOI"),
        arxiv=identifier("arxiv") or identifier("arXiv"),
        keywords=texts_at(mods, "subject/topic"),
        cite_key=identifier("citekey") or mods.get("ID"),
        entry_type=kind,
        details=[
            *values.container(kind, venue),
            ("volume", part("volume")),
            ("number", part("issue", "number")),
            ("pages", pages or either("part/extent/list") or part("page")),
            ("publisher", either("originInfo/publisher")),
            ("address", either("originInfo/place/placeTerm[@type='text']")),
            *((name, either(f"identifier[@type='{name}']")) for name in ("isbn", "issn")),
            ("pmid", identifiers.pmid_in(identifier("pubmed") or identifier("pmid")) or ""),
        ],
    )


def _title(item: Element) -> str:
    """Return the main title. One with a type is abbreviated, translated or an alternative."""
    titles = sorted(item.findall("titleInfo"), key=lambda title: "type" in title.attrib)
    if not titles:
        return ""
    article, title, subtitle = (text_at(titles[0], name) for name in ("nonSort", "title", "subTitle"))
    title = f"{article}{title}" if article.endswith(("'", "’")) else f"{article} {title}".strip()
    if not subtitle:
        return title
    return f"{title} {subtitle}" if title.endswith(("?", "!")) else f"{title.rstrip(' :')}: {subtitle}"


def _entry_type(mods: Element, host: Element) -> str | None:
    by_host = (_TYPE_BY_HOST.get(genre.lower()) for genre in texts_at(host, "genre"))
    return next(filter(None, (*map(values.entry_type_of, texts_at(mods, "genre")), *by_host)), None)


def _people(item: Element, roles: set[str]) -> tuple[str, ...]:
    """Return the names that have one of the roles, where "" stands for none."""
    people = []
    for name in item.findall("name"):
        own_roles = {role.lower().rstrip(".") for role in texts_at(name, "role/roleTerm")} or {""}
        if own_roles & roles and name.get("type") != "conference":
            people.append("et al." if name.find("etal") is not None else _name(name))
    return names.without_placeholders(people)


def _name(name: Element) -> str:
    def parts(kind: str | None) -> list[str]:
        return [(part.text or "").strip() for part in name.findall("namePart") if part.get("type") == kind]

    if name.get("type") == "corporate":
        return names.group(", ".join(parts(None) or parts("family")))
    if parts("family"):
        suffixes = filter(names.is_suffix, parts("termsOfAddress") + parts("suffix"))
        return names.joined(" ".join(parts("given")), " ".join(parts("family")), " ".join(suffixes))
    # A catalogue ends a name with a comma when dates follow it.
    return names.person(" ".join(parts("given") + parts(None)).rstrip(",") or text_at(name, "displayForm"))
