"""The line under an exported picture. `name` is its date or number."""

from norigen.words.phrase import Phrase

PUZZLE = Phrase("caption.puzzle", "Norinori {name}")
LEVELLED = Phrase("caption.levelled", "Norinori {name}, level {level}")
ANSWER = Phrase("caption.answer", "Answer to {name}")
