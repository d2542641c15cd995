"""What RIS and the other formats with one tag a line have in common."""

import re
from collections.abc import Callable, Iterable, Iterator

from paperdeck.seeds.formats import limits
from paperdeck.seeds.formats.input_file import InputFile


class Tags(dict[str, list[str]]):
    """A record's values by tag. Each method takes tags in order of preference, and uses the first filled."""

    def each(self, tags: str) -> list[str]:
        filled = ([value for value in self.get(tag, ()) if value] for tag in tags.split())
        return next(filter(None, filled), [])

    def first(self, tags: str) -> str:
        return next(iter(self.each(tags)), "")

    def joined(self, tags: str, separator: str = " ") -> str:
        return next(filter(None, (separator.join(self.get(tag, ())).strip() for tag in tags.split())), "")


def records(file: InputFile, starts: Callable[[str], object]) -> Iterator[tuple[int, list[str]]]:
    """Yield each record's first line number and its lines. Any preamble is yielded first."""
    first, size, lines = 1, 0, list[str]()
    for number, line in enumerate(file.lines(), 1):
        if "\xa0" in line:  # text copied from a web page has these after its tags
            line = line[:6].replace("\xa0", " ") + line[6:]
        if starts(line):
            if lines:
                yield first, lines
            first, size, lines = number, 0, []
        lines.append(line)
        size += len(line) + 1
        if size > limits.LINE_CHARS:
            raise file.refusal(
                f"line {first}: a record is over the limit of {limits.LINE_CHARS:,} characters"
            )
    yield first, lines


def tags_of(lines: Iterable[str], tag: re.Pattern[str], separator: str) -> Tags:
    """Gather a record's values by tag. A line without a tag continues the value above it."""
    fields: list[tuple[str, list[str]]] = []
    for line in lines:
        if found := tag.match(line):
            fields.append((found[1], [line[found.end() :].strip()]))
        elif fields:
            fields[-1][1].append(line.strip())
    tags = Tags()
    for name, parts in fields:
        tags.setdefault(name, []).append(separator.join(parts).strip())
    return tags
