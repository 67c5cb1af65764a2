import pytest

import norigen


@pytest.fixture(scope="session")
def unbroken(tmp_path_factory):
    """A recipe that takes a few seconds, and the files of an unbroken run in one process."""
    folder = tmp_path_factory.mktemp("unbroken")
    recipe = folder / "recipe.toml"
    recipe.write_text(
        '[[set]]\nsize = 4\ngrade = "easy"\ncount = 40\n'
        '[[set]]\nsize = 7\ngrade = "medium"\ncount = 160\n'
    )
    norigen.batch(recipe, folder)

    def same_as(other):
        names = ("puzzles.jsonl", "manifest.json")
        return all((folder / name).read_bytes() == (other / name).read_bytes() for name in names)

    return recipe, same_as
