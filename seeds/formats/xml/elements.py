"""The text inside XML elements."""

from xml.etree.ElementTree import Element


def texts_at(parent: Element, path: str) -> list[str]:
    return ["".join(element.itertext()).strip() for element in parent.findall(path)]


def text_at(parent: Element, path: str) -> str:
    return next(iter(texts_at(parent, path)), "")
