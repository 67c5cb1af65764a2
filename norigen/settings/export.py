"""The flags of `export`, which are also the library's arguments. Its folder remembers them."""

from typing import Annotated

from norigen.settings.language import HELP
from norigen.settings.model import File, Settings, choice, setting
from norigen.settings.page import TINT_HELP, Lang, Title

Names = Annotated[str, choice(("place", "set", "id"), "way of naming files:")]
WEB = "web"  # the one kind that is not a picture
Kind = Annotated[str, choice(("svg", "pdf", "png", WEB), "kind of picture")]


class Export(Settings):
    kind: Kind = "svg"  # its flag is --as
    names: Names = setting(
        "place", "Name files by place or date, by set and number, or by id.", "place|set|id"
    )
    width_mm: float = setting(80, "The width of each picture. Default: 80.")
    line_pt: float | None = setting(
        None, "The weight of cell lines. Default: 0.5, or less for small cells."
    )
    border_pt: float | None = setting(
        None, "The weight of region borders. Default: 2, or less for small cells."
    )
    caption: bool = setting(False, "Put the date or number and the level below.")
    block: bool = setting(False, "Add a block: the puzzle, the rules and yesterday's answer.")
    design: File = setting(
        "classic", "The block's design: classic, modern, or your own folder.", "NAME|FOLDER"
    )
    title: Title = setting("", "The block's heading. Default: Norinori.")
    beside: bool = setting(False, "Put the block's answer beside the puzzle, not below it.")
    tint: bool = setting(True, TINT_HELP)
    steps: bool = setting(False, "Add a JSON file with each puzzle's simplest walk.")
    lang: Lang = setting(None, HELP, "CODE|FILE.po")
    font: File | None = setting(None, "A TrueType or OpenType font for text in PDF and PNG.")
