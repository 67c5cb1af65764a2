"""The report on a set."""

import os
from contextlib import closing
from pathlib import Path

from norigen.analysis.proof import Subject
from norigen.analysis.survey import Measured, Rejected, measure
from norigen.api.arguments import checked
from norigen.api.each_grid import Grids, Source, paths_among, run_each, sources_of
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, NotUniqueError
from norigen.core.job import Job
from norigen.formats.reading import files_in
from norigen.publish.report import Report


def _folder_of(path: Path) -> Path | None:
    """The batch or archive whose puzzles are those of this input."""
    if path.name == "puzzles.jsonl" and path.with_name("manifest.json").exists():
        return path.parent
    return path if files_in(path) != [path] else None


@checked
def report(grids: Grids, *, time_limit: float | None = TIME_LIMIT, jobs: int = 1) -> Report:
    """A set's climb, repeats and rejects. A rejected grid is listed, and raises no error."""
    rejected = []

    def reject(source: Source[Subject], error: NotUniqueError) -> None:
        rejected.append(Rejected(source.number, source.subject.grid, str(error)))

    job, paths = Job(time_limit=time_limit, jobs=jobs), paths_among(grids)
    with closing(run_each(sources_of(grids), measure, job, reject)) as results:
        puzzles = [Measured(source.number, *result) for source, result in results]
    if not puzzles and not rejected:
        raise InputError("there are no grids to report on")
    if len(paths) != 1 or not os.path.exists(paths[0]):  # noqa: PTH110 - a link may be too long
        return Report(puzzles, rejected)
    folder = _folder_of(paths[0])
    return Report(puzzles, rejected, (folder or paths[0]).resolve().name, folder)
