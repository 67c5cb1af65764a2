from fontTools.ttLib import TTFont

from norigen.draw.typeface import FONTS


def renamed_font(path, family):
    """A bundled OpenType font under another name, to stand for a user's own."""
    with TTFont(FONTS / "Inter-Regular.otf", recalcBBoxes=False) as font:
        for record in font["name"].names:
            if record.nameID in (1, 4, 6, 16):
                record.string = family
        font["CFF "].cff.fontNames = [family]
        font.save(path)
    return path
