from dataclasses import replace

import norigen
from norigen.book.pagination import Pagination, page_size_for
from norigen.settings.pack import Pack
from norigen.settings.recipe import read_recipe
from tests.support.grids import EASY, made
from tests.support.packs import pages, text
from tests.support.processes import ROOT


def test_sheets_are_equally_hard_and_each_rises():
    puzzles = [replace(norigen.grade(EASY), extra={"effort": 10 + n}) for n in range(100)]
    book = Pack.parse({"sheets": True, "per_page": 4})
    dealt, sheets, _ = Pagination(book, page_size_for(book, 0)).pages(puzzles, [range(100)], False)
    hands = [[dealt[at].extra["effort"] for at in sheet.places] for sheet in sheets]
    assert sorted(effort for hand in hands for effort in hand) == list(range(10, 110))
    assert len(hands) == 25 and all(hand == sorted(hand) for hand in hands)
    assert len(set(map(sum, hands))) == 1


def test_sheets_are_numbered_and_the_key_begins_on_a_leaf_of_its_own():
    found = list(map(text, pages([made("5", "easy")] * 12, sheets=True, per_page=4)))
    for number, page in enumerate(found[:3], 1):
        assert f"Sheet {number} Name" in page and " 4 ★" in page and " 5 ★" not in page
    assert found[3] == "" and "Sheet 1 1 2 3 4 Sheet 2 1 2 3 4 Sheet 3 1 2 3 4" in found[4]


def test_the_class_recipe_fills_25_sheets():
    recipe = read_recipe(ROOT / "configs/class.toml")
    assert recipe.pack.sheets and recipe.total == 25 * recipe.pack.per_page
