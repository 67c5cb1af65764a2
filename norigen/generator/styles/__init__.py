"""The looks that a puzzle can be asked for in."""

from norigen.generator.start import Start
from norigen.generator.styles.blocks import Blocks
from norigen.generator.styles.rooms import Rooms
from norigen.generator.styles.winding import Winding

STYLES: dict[str, Start] = {
    "natural": Start(),
    "blocks": Blocks(),
    "rooms": Rooms(),
    "winding": Winding(),
}
