"""More like this, for you, topics, and the way back."""

import re
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from paperdeck.search import PaperdeckError
from paperdeck.tui.actions.searching import action
from paperdeck.tui.charts import bar, sparkline
from paperdeck.tui.model.dialogs import Choice, Picker, matching
from paperdeck.tui.model.finder import Place
from paperdeck.tui.model.line import Line, join, styled
from paperdeck.tui.model.reader import Reader

if TYPE_CHECKING:
    from paperdeck.search.discover.topics.overview import Overview, Topic

# The filters that still make sense for another paper's neighbours.
_CARRIED = r'(?<!\S)-?(?:(?:year|venue|source):(?:"[^"]*"|[^\s"]+)|has:code|is:unread)(?!\S)'
LABEL_WIDTH, BAR_WIDTH = 34, 24


@action("More like this", "m")
def similar(reader: Reader) -> None:
    reader.number()
    place = reader.view.place
    carried = [] if re.search(r"\b(?:OR|NOT)\b|[(|]", place.query) else re.findall(_CARRIED, place.query)
    query = " ".join([f"like:{reader.current().paper.id}", *carried, ""])
    reader.go(Place(query, "match", place.sources), remember=True)


@action("For you: ranked from your stars and skips", "f")
def for_you(reader: Reader) -> None:
    place = reader.view.place
    if place.for_you:
        reader.go(replace(place, for_you=False))
    elif any(marks.starred for marks in reader.library_state.book.by_paper.values()):
        reader.go(replace(place, sort="match", for_you=True), remember=True)
    else:
        star = reader.keymap.label("star")
        reader.say(f"For you ranks unread papers by your stars. There are none yet: star a few with {star}.")


class TopicPicker(Picker):
    """Open from the first moment, so that what is typed ahead goes to its text field."""

    tall = True
    when_empty = "Reading the view…"

    def __init__(self, reader: Reader, work: Callable[[], "Overview"]) -> None:
        self._reader = reader
        self._all: list[Choice] = []
        self._topics: dict[int, tuple[Topic, int, str]] = {}
        hints = (("enter", "filter to it"), ("↓↑", "move"), ("esc", "close"))
        super().__init__("Topics", partial(matching, self._all), hints)
        self._coming: Future[Overview] | None = reader.workers.run("search", work, lambda _: self._fill())

    def press(self, key: str) -> None:
        if key in ("enter", "down", "ctrl+n"):
            self._fill()
        super().press(key)

    def _fill(self) -> None:
        """Waits for the topics, if need be."""
        coming, self._coming = self._coming, None
        if not coming:
            return
        overview = coming.result()
        for kind, topics in (
            ("", overview.phrases),
            ("author", overview.authors),
            ("venue", overview.venues),
        ):
            for topic in topics:
                self._all.append(Choice(styled(topic.label), partial(self._filter_to, topic), styled(kind)))
                self._topics[id(self._all[-1])] = topic, max(other.count for other in topics), kind
        years = f", by year {overview.years[0]}–{overview.years[-1]}" if overview.years else ""
        self.title = f"Topics of {overview.papers:,} papers{years}"
        self.when_empty = Picker.when_empty if self._all else "This view has too few papers for topics"
        self._filter()

    def row(self, number: int, width: int) -> Line:
        topic, largest, kind = self._topics[id(self.choices[number])]
        trend = sparkline(topic.by_year) if topic.by_year else ""
        label_width = min(LABEL_WIDTH, width // 2)
        bar_width = max(4, min(BAR_WIDTH, width - label_width - len(trend) - 12))
        line = join(
            styled("▌ ", "accent") if number == self.cursor else "  ",
            join(styled(kind, "dim"), styled(topic.label), between=" ").fit(label_width),
            f"{topic.count:>7,} ",
            styled(bar(topic.count, largest, bar_width), "accent").fit(bar_width + 2),
            styled(trend, "dim"),
        ).fit(width)
        return line.under("cursor") if number == self.cursor else line

    def _filter_to(self, topic: "Topic") -> None:
        place = self._reader.view.place
        # In front, because a word after it would stop the last word from being a prefix.
        tilde, rest = (
            ("~", place.query.lstrip()[1:]) if place.query.lstrip().startswith("~") else ("", place.query)
        )
        self._reader.go(replace(place, query=f"{tilde}{topic.query} {rest}"), remember=True)


@action("Topics of this view", "T")
def topics(reader: Reader) -> None:
    reader.number()
    place, scope = reader.view.place, reader.view.scope()

    def work() -> "Overview":
        from paperdeck.search.discover.topics.overview import overview

        # Afresh, since rows that a mark has taken out of the filter are still on screen.
        return overview(reader.finder.engine(), reader.finder.find(place, scope).results)

    reader.dialog = TopicPicker(reader, work)


@action("Back to where you were", "backspace")
def back(reader: Reader) -> None:
    if not reader.view.has_trail:
        raise PaperdeckError("There is nothing to go back to")
    reader.view.back()
    reader.search.show(reader.view.place.query)


@action("Embed the library, for searching by meaning with ~")
def embed(reader: Reader) -> None:
    if not any(job.task == "embed" for job in reader.background.jobs):
        reader.background.start("embed")
    reader.say("Embedding in the background")
