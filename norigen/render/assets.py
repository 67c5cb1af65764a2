"""The fonts, scripts and styles that are installed with the package."""

from importlib.resources import files
from pathlib import Path

FONTS = Path(__file__).with_name("fonts")
REGULAR, BOLD = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"


def font_bytes(name: str) -> bytes:
    return (FONTS / name).read_bytes()


def web_text(name: str) -> str:
    return (files("norigen.render") / "web" / "static" / name).read_text(encoding="utf-8")
