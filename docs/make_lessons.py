"""Write lessons.md and its pictures: `python -m docs.make_lessons`, from the project's root."""

from pathlib import Path
from textwrap import fill

from norigen.logic.lessons import lessons
from norigen.render.board.figures import figures_of
from norigen.render.board.geometry import Scene
from norigen.render.board.legend import legend
from norigen.render.board.svg import to_svg
from norigen.words import pages
from norigen.words.voice import ENGLISH

DOCS = Path(__file__).parent
PICTURES = "images/lessons"
OPENING = (
    "One lesson for each technique and pattern of the [ladder](ladder.md), on a position from a"
    " real puzzle. The daily site shows the same ones. `python -m docs.make_lessons` writes this"
    " page from `norigen/logic/lessons.py` and `norigen/words/lessons.py`."
)


def wrapped(text: str, indent: str = "") -> str:
    return fill(text, 90, subsequent_indent=indent, break_on_hyphens=False)


def files() -> dict[str, str]:
    """The text of each file, by its path within the manual."""
    made: dict[str, str] = {}
    blocks, scenes = [], []

    def image(name: str, scene: Scene, description: str) -> str:
        made[path := f"{PICTURES}/{name}.svg"] = to_svg(scene, 36, description) + "\n"
        return f"![{description}]({path})"

    for lesson in lessons():
        name, level = lesson.step.technique, lesson.step.level
        blocks += [f"## {ENGLISH(lesson.name)}", f"`{name}`, level {level}."]
        blocks.append(wrapped(ENGLISH(lesson.text)))
        for at, figure in enumerate(figures_of(lesson.board, lesson.step)):
            scenes.append(figure.scene)
            lines = (wrapped(f"{n}. {line}", "   ") for n, line in enumerate(figure.lines, 1))
            blocks.append(image(f"{name}-{at}" if at else name, figure.scene, figure.description))
            blocks += filter(None, [figure.opening, "\n".join(lines), wrapped(figure.caption)])
    keys = [
        f"| {image(f'key-{number}', sample, 'Sample')} | {text} |"
        for number, (sample, text) in enumerate(legend(scenes), 1)
    ]
    table = "\n".join(["| Mark | Meaning |", "| --- | --- |", *keys])
    head = ["# Lessons", wrapped(OPENING), wrapped(ENGLISH(pages.NAMING())), table]
    return made | {"lessons.md": "\n\n".join(head + blocks) + "\n"}


if __name__ == "__main__":
    current = files()
    (DOCS / PICTURES).mkdir(exist_ok=True)
    for old in (DOCS / PICTURES).glob("*.svg"):
        old.unlink()
    for name, text in current.items():
        (DOCS / name).write_text(text, "utf-8", newline="\n")
