"""Input past a stated limit is refused with a message that names it, and nothing is written."""

import io
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfWriter

import norigen
from norigen import InputError
from norigen.book.own_pages import read_pages
from norigen.book.typeset import Design
from norigen.publish.batch.manifest import read_manifest
from norigen.settings.recipe import read_recipe
from norigen.storage.files import read_bytes
from tests.support.grids import WIDE_URL
from tests.support.stored import FIXTURES

SET = '[[set]]\nsize = 6\ngrade = "easy"\ncount = {}\n'
PRINT = ("print", WIDE_URL, "-o", "out.pdf")
COVER = (*PRINT, "--book", "6x9", "--cover", "cover.pdf")


def sparse_file(name, size):
    """It takes no room on the disk."""
    with Path(name).open("wb") as stream:
        stream.truncate(size)


def refusal(cli, *args):
    before = set(Path().rglob("*"))
    message = cli(*args, code=2).stderr
    assert set(Path().rglob("*")) == before
    return message


def table(rows):
    return "| a | b |\n| - | - |\n" + "| 1 | 2 |\n" * rows


@pytest.mark.parametrize("counts", [[1_000_000_000], [500_000, 500_001]])
def test_a_recipe_that_asks_for_too_many_puzzles(cli, counts):
    Path("many.toml").write_text("".join(map(SET.format, counts)))
    message = refusal(cli, "batch", "many.toml")
    assert "many.toml: the count of all sets together is over the limit of 1,000,000" in message


def test_a_recipe_at_the_limit_and_a_manifest_past_it_are_read(tmp_path):
    (recipe := tmp_path / "many.toml").write_text(SET.format(500_000) * 2)
    assert read_recipe(recipe).total == 1_000_000
    manifest = json.loads((FIXTURES / "28be7bc/themes/manifest.json").read_bytes())
    manifest["recipe"]["set"][0]["count"] = 2_000_000
    (path := tmp_path / "manifest.json").write_text(json.dumps(manifest))
    assert read_manifest(path)["recipe"]["set"][0]["count"] == 2_000_000


def test_too_many_puzzles_or_days(cli):
    Path("sketch.txt").write_text("AA..\n....\n....\n....\n")
    for command in (("generate",), ("complete", "sketch.txt")):
        assert "count is over the limit of 1,000,000" in refusal(cli, *command, "-c", 1_000_001)
    assert "days is over the limit of 40,000" in refusal(cli, "daily", "--days", 40_001)
    with pytest.raises(InputError, match="limit of 1,000,000"):
        norigen.generate_many(1_000_001)
    with pytest.raises(InputError, match="limit of 40,000"):
        norigen.daily_many(40_001)


@pytest.mark.parametrize(
    ("name", "args", "limit"),
    [
        ("big.pdf", (*PRINT, "--front"), 200_000_000),
        ("big.md", (*PRINT, "--back"), 1_000_000),
        ("big.ttf", (*PRINT, "--font"), 200_000_000),
        ("big.ttf", ("export", WIDE_URL, "-o", "out", "--as", "png", "--font"), 200_000_000),
        ("big.po", (*PRINT, "--lang"), 1_000_000),
        ("big.txt", (*PRINT, "--imprint"), 1_000_000),
        ("big.txt", (*COVER, "--blurb"), 1_000_000),
        ("big.png", (*COVER, "--cover-art"), 200_000_000),
        ("big.toml", ("batch",), 1_000_000),
        ("big.toml", ("daily", "--config"), 1_000_000),
        ("big.jsonl", ("check", WIDE_URL, "--append", "--keep"), 1_000_000_000),
        ("big.txt", ("edit", "--no-browser"), 200_000_000),
    ],
)
def test_a_large_file(cli, name, args, limit):
    sparse_file(name, limit + 1)
    assert f"{name}: this file is longer than the limit of {limit:,} bytes" in refusal(
        cli, *args, name
    ).replace(" as a picture", "")


@pytest.mark.parametrize(("name", "limit"), [("own.typ", 1_000_000), ("art.png", 200_000_000)])
def test_a_large_file_in_a_design(cli, name, limit):
    cli("design", "-o", "house")
    sparse_file(Path("house", name), limit + 1)
    message = refusal(cli, *PRINT, "--design", "house")
    assert f"{name}: this file is longer than the limit of {limit:,} bytes" in message


def test_a_large_logo(cli):
    shutil.copytree(FIXTURES / "28be7bc/plain-archive", "archive")
    Path("daily.toml").write_text('[site]\nlogo = "logo.svg"\n')
    sparse_file("logo.svg", 5_000_001)
    message = refusal(cli, "site", "archive", "-o", "site", "--config", "daily.toml")
    assert "limit of 5,000,000 bytes" in message


def test_a_file_at_its_limit_is_read_whole(tmp_path):
    (path := tmp_path / "file").write_bytes(b"12345")
    assert read_bytes(path, 5) == b"12345"


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="there is no /dev/zero")
def test_an_endless_file(cli):
    assert "limit of 200,000,000 bytes" in refusal(cli, *PRINT, "--font", "/dev/zero")


@pytest.mark.parametrize("side", [9_001, 13_000, 20_000])  # Pillow passes, warns and refuses
def test_a_picture_in_markdown_with_too_many_pixels(cli, side):
    Image.new("1", (1, 1)).save(stream := io.BytesIO(), "GIF")
    gif = stream.getvalue()  # its width and height follow a signature of six bytes
    Path("wide.gif").write_bytes(gif[:6] + side.to_bytes(2, "little") * 2 + gif[10:])
    Path("front.md").write_text("![](wide.gif)")
    message = refusal(cli, *PRINT, "--front", "front.md")
    assert "'wide.gif': it is too large; the limit is 81,000,000 pixels" in message


@pytest.mark.parametrize(
    "markdown", [table(6_700), "- a\n" * 10_001, "*a* " * 20_000], ids=["table", "list", "emphasis"]
)
def test_markdown_with_too_many_elements(cli, markdown):
    Path("front.md").write_text(markdown)
    assert "limit of 20,000 paragraphs, table cells" in refusal(cli, *PRINT, "--front", "front.md")


def test_a_long_table_within_the_limit_is_read_whole(tmp_path):
    (path := tmp_path / "front.md").write_text(table(6_600))
    _head, body = read_pages(path, Design("classic"), (432, 648), print)["blocks"][0]["children"]
    assert len(body["children"]) == 6_600


def test_a_pdf_with_too_many_pages(cli):
    writer = PdfWriter()
    for _ in range(2_001):
        writer.add_blank_page(100, 100)
    writer.write("front.pdf")
    assert "limit of 2,000 pages" in refusal(cli, *PRINT, "--front", "front.pdf")
