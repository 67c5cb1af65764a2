"""Pictures of steps, their legend and the walkthrough."""

import io
import re
from gettext import NullTranslations
from html import escape, unescape

import pdfplumber
import pytest
from PIL import Image

import norigen
from norigen.core.board import Board
from norigen.logic.lessons import lessons
from norigen.logic.steps import steps_from
from norigen.render.board.figures import figures_of
from norigen.render.board.geometry import Disc, Label, Pen, shapes
from norigen.render.board.legend import SAMPLES, legend
from norigen.render.board.png import to_png
from norigen.render.paper.pdf import Document
from norigen.render.paper.sheet import Sheet
from norigen.render.paper.typeface import Typeface
from norigen.render.web.walkthrough import to_walkthrough
from norigen.words import pages
from norigen.words.voice import Voice
from tests.support.grids import made

LESSONS = {lesson.step.technique: lesson for lesson in lessons()}


def figures(name):
    return figures_of(LESSONS[name].board, LESSONS[name].step)


def hard():
    return made(6, "hard").grid


def walk():
    return list(steps_from(Board(hard()), None, "simplest"))


def test_a_medium_step_shows_its_regions_and_each_case():
    board, step = LESSONS["no-pair"].board, LESSONS["no-pair"].step
    whole, *cases = (figure.scene for figure in figures("no-pair"))
    owner = board.grid.regions
    assert {owner[r][c] for r, c in whole.tinted} == {step.region}
    assert {owner[r][c] for r, c in whole.hatched} == set(step.others) != set()
    assert whole.lit == step.dot and all(board.marks[r][c] != "." for r, c in whole.relied)
    for scene, case in zip(cases, step.cases, strict=True):
        assert scene.marks == board.marks and scene.failing == case.fails_at
        assert all(board.marks[r][c] == "." for (r, c), _, _ in scene.ghosts)


def test_ghosts_bear_the_numbers_of_their_lines():
    (trial,), (_, figure) = LESSONS["other-mark"].step.trials, figures("other-mark")
    assert figure.scene.ghosts[0] == (trial.cell, trial.mark == "shade", "?")
    assert len(figure.scene.ghosts) > 1
    for (r, c), _, label in figure.scene.ghosts[1:]:
        assert f"r{r + 1}c{c + 1}" in figure.lines[int(label) - 1]


def test_the_legend_lists_only_what_is_drawn():
    texts = [text for _, text in legend(figure.scene for figure in figures("two-cells"))]
    assert texts == [key.text for key in (pages.KEY_SHADED, pages.KEY_WRITTEN, pages.KEY_REGION)]


def test_every_kind_of_mark_differs_in_grey():
    greys = [Image.open(io.BytesIO(to_png(s, 30))).convert("L") for s in SAMPLES.values()]
    assert len({grey.point(lambda value: value // 16).tobytes() for grey in greys}) == len(SAMPLES)


@pytest.mark.parametrize("name", ["no-pair", "other-mark"])
def test_a_pdf_draws_every_shape(name):
    scene = figures(name)[1].scene
    document = Document(Sheet(600, 800, 36, 36), Typeface(), "Steps")
    document.board(scene, 100, 100, 30)
    page = pdfplumber.open(io.BytesIO(document.finish())).pages[0]
    drawn = list(shapes(scene, Pen()))
    labels = "".join(shape.text for shape in drawn if isinstance(shape, Label))
    assert "".join(char["text"] for char in page.chars) == labels
    assert len(page.curves) == sum(isinstance(shape, Disc) for shape in drawn) > 0


def test_a_walkthrough_has_its_level_and_every_step_case_and_trial(cli, tmp_path):
    cli("explain", norigen.convert(hard()), "-o", "walk.html")
    head, *items = (tmp_path / "walk.html").read_text("utf-8").split("<h3>")
    assert "level 5 of 5" in head
    for item, step in zip(items, walk(), strict=True):
        assert item.count("<figure") == 1 + len(step.cases) + len(step.trials)
        links = [link for branch in step.cases + step.trials for link in branch.chain]
        assert all(escape(told.text) in item for told in (step, *step.trials, *links))


def test_every_word_of_a_walkthrough_goes_through_its_voice():
    class Blank(NullTranslations):
        def pgettext(self, *_):
            return "…"

        npgettext = pgettext

    body = to_walkthrough(hard(), walk(), 5, Voice(Blank())).partition("<body>")[2]
    words = re.sub("<[^>]*>", " ", body) + " ".join(re.findall('aria-label="([^"]*)"', body))
    assert "…" in words and not re.findall("[A-Za-z]{2,}", unescape(words))
