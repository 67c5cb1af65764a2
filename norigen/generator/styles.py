"""Looks other than the natural one."""

from norigen.generator.start import Start

STYLES: dict[str, Start] = {"natural": Start()}
