import pytest

import norigen
from tests.support.shared import shared_generation  # noqa: F401


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    """A recipe, and the files of an unbroken run in one process.

    The first set has repeats to reject. The second has more tasks than a pool sends ahead.
    """
    folder = tmp_path_factory.mktemp("unbroken")
    recipe = folder / "recipe.toml"
    recipe.write_text(
        '[[set]]\nsize = 4\ngrade = "easy"\ncount = 12\n'
        '[[set]]\nsize = 7\ngrade = "easy"\ncount = 38\n'
    )
    norigen.batch(recipe, folder)

    def same_as(other):
        names = ("puzzles.jsonl", "manifest.json")
        return all((folder / name).read_bytes() == (other / name).read_bytes() for name in names)

    return recipe, same_as
