"""The styles that a puzzle can be asked for in."""

from norigen.generator.strategy import Strategy
from norigen.generator.styles.blocks import Blocks
from norigen.generator.styles.rooms import Rooms
from norigen.generator.styles.symmetric import Symmetric
from norigen.generator.styles.winding import Winding

STYLES: dict[str, Strategy] = {
    "natural": Strategy(),
    "blocks": Blocks(),
    "rooms": Rooms(),
    "winding": Winding(),
    "mirror": Symmetric(turned=False),
    "turn": Symmetric(turned=True),
}
