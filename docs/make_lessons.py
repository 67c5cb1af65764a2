"""Write lessons.md, its pictures and the end of languages.md: `python -m docs.make_lessons`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from textwrap import fill

from norigen import logic
from norigen.draw.figures import Figure
from norigen.draw.geometry import Scene
from norigen.draw.lesson_figures import key, taught, terms, worked
from norigen.draw.svg import to_svg
from norigen.logic.lesson_examples import lessons
from norigen.words.phrase import Phrase
from norigen.words.voice import placeholders

DOCS = Path(__file__).parent
PICTURES = "images/lessons"
OPENING = (
    "Each pair of pictures shows a step of the [ladder](ladder.md), before and after."
    " This page is written by `python -m docs.make_lessons`."
)
MESSAGES_HEADING = "## Message ids"
MESSAGES_OPENING = (
    "Each id of a [`message`](exporting.md#for-an-app) takes these arguments. A step's own message"
    " also has `shade` and `dot`, and `supposed` within a trial or case."
    " `python -m docs.make_lessons` writes this section."
)


def wrapped(text: str) -> str:
    return fill(text, 100, break_on_hyphens=False)


def lesson_files() -> dict[str, str]:
    made: dict[str, str] = {}

    def image(name: str, scene: Scene, description: str, label: str) -> str:
        made[path := f"{PICTURES}/{name}.svg"] = to_svg(scene, 28, description) + "\n"
        return f"![{label}]({path})"

    def row(name: str, *figures: Figure) -> str:
        """The pictures of one name are numbered through."""
        start = sum(path.startswith(f"{PICTURES}/{name}-") for path in made) + 1
        alone = len(figures) == 1
        return "\n".join(
            image(f"{name}-{at}", each.scene, each.description, "Grid" if alone else each.words[0])
            for at, each in enumerate(figures, start)
        )

    marks = (
        f"{image(f'key-{n}', mark.scene, mark.words[0], 'Mark')} {mark.words[0]}."
        for n, mark in enumerate(key())
    )
    title, stages = worked()
    blocks = ["# Lessons", *map(wrapped, [OPENING, *terms()]), "\n".join(marks), f"## {title}"]
    for stage in stages:
        blocks += [row("worked", stage), wrapped(" ".join(stage.words))]
    for each in lessons():
        name, lesson = each.step.technique, taught(each)
        blocks += [f"## {lesson.title} (`{name}`, level {lesson.level})", wrapped(lesson.text)]
        for example in lesson.examples:
            pair = example.before, example.after
            bare = (replace(one, scene=replace(one.scene, letters={})) for one in pair)
            blocks.append(row(name, *bare))
    return made | {"lessons.md": "\n\n".join(blocks) + "\n"}


def phrases_of_steps() -> Iterator[Phrase]:
    """Those that the source of `norigen.logic` takes from the modules of reasons."""
    paths = Path(logic.__file__).parent.rglob("*.py")
    source = "".join(path.read_text("utf-8") for path in paths)
    for module, name in set(re.findall(r"\b(reasons|arguments)\.([A-Z_]+)\b", source)):
        match getattr(import_module(f"norigen.words.{module}"), name):
            case Phrase() as phrase:
                yield phrase
            case dict() as table:
                yield from table.values()
            case several:
                yield from several


def messages_section() -> str:
    """Ids that have the same arguments share a line."""
    rows: dict[str, list[str]] = {}
    for phrase in sorted(set(phrases_of_steps()), key=lambda phrase: phrase.id):
        names = sorted({*placeholders(phrase.text), *["count"] * bool(phrase.plural)})
        rows.setdefault(", ".join(names) or "none", []).append(f"`{phrase.id}`")
    lines = [f"- {', '.join(ids)}: {names}" for names, ids in rows.items()]
    return "\n".join([MESSAGES_HEADING, "", wrapped(MESSAGES_OPENING), "", *lines]) + "\n"


def files() -> dict[str, str]:
    """The text of each file, by its path within the manual."""
    languages = (DOCS / "languages.md").read_text("utf-8").partition(MESSAGES_HEADING)[0].rstrip()
    return lesson_files() | {"languages.md": f"{languages}\n\n{messages_section()}"}


if __name__ == "__main__":
    current = files()
    (DOCS / PICTURES).mkdir(exist_ok=True)
    for old in (DOCS / PICTURES).glob("*.svg"):
        old.unlink()
    for name, text in current.items():
        (DOCS / name).write_text(text, "utf-8", newline="\n")
