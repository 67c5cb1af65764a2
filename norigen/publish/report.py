"""The report on a set, as text and as a page."""

import os
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from norigen.analysis.survey import Measured, Survey
from norigen.core.errors import counted
from norigen.web.report import Card, to_report

MOST_NAMED = 12  # in one line of text


def _some(items: Iterable[object]) -> str:
    texts = list(map(str, items))
    more = f" and {len(texts) - MOST_NAMED} more" * (len(texts) > MOST_NAMED)
    return ", ".join(texts[:MOST_NAMED]) + more


@dataclass(frozen=True)
class Report(Survey):
    """`text` is a few lines, `html` one offline page, and `record()` the figures as JSON."""

    title: str = "Your puzzles"
    folder: Path | None = None  # the batch or archive that holds exactly these puzzles

    def lines(self) -> Iterator[str]:
        yield f"{counted(len(self.puzzles), 'puzzle')}, with {counted(self.answers, 'answer')}"
        for each in self.sets:
            name = f"Set {each.name}" if each.name else "All"
            level = "levels" if len(each.levels) > 1 else "level"
            kinds = f"{_some(each.sizes)}; {level} {_some(each.levels)}; {_some(each.styles)}"
            yield f"{name}: {counted(len(each.places), 'puzzle')}; {kinds}"
        if efforts := [each.effort for each in self.puzzles if each.effort]:
            falls = f"falls at {_some(self.falls)}" if self.falls else "never falls"
            yield f"Effort is {min(efforts)} to {max(efforts)}, and {falls}"
        for what, groups in (("grid", self.same_grids), ("answer", self.repeats)):
            if groups:
                yield f"The same {what}: {_some('='.join(map(str, group)) for group in groups)}"
        for place, _, reason in self.rejected:
            yield f"Rejected: {place}, as {reason}"

    @property
    def text(self) -> str:
        return "\n".join(self.lines())

    def _command(self, each: Measured) -> str:
        """The command that replaces a puzzle, quoted for a shell."""
        if not self.folder:
            return ""
        extra, which = each.puzzle.extra, str(each.place)
        if "date" in extra:
            which = str(extra["date"]) + f"/{extra.get('name')}" * ("place" in extra)
        return shlex.join(["norigen", "replace", os.fspath(self.folder), which])

    @property
    def html(self) -> str:
        cards = [Card(*each, self._command(each)) for each in self.puzzles]
        return to_report(self.title, self.record(), cards)
