"""The daily site."""

from norigen.words.phrase import Phrase

TITLE = Phrase("site.title", "Daily Norinori")
DESCRIPTION = Phrase(
    "site.description",
    "A new Norinori puzzle every day: shade two cells in each region, as dominoes.",
)

# Markup and scripts name these by their ids.
ON_PAGE = (
    Phrase("site.calendar", "Calendar"),
    Phrase("site.earlier", "Earlier month"),
    Phrase("site.later", "Later month"),
    Phrase("site.today", "Today's puzzle"),
    Phrase("site.new", "Play the new puzzle"),
    Phrase("site.puzzles", "The day's puzzles"),
    Phrase("site.streak", "Streak: {count}"),
    Phrase("site.best-streak", "Best streak: {count}"),
    Phrase("site.solved", "Days solved: {count}"),
    Phrase("site.best-time", "Best time, {label}: {time}"),
    Phrase("site.timer", "Show a timer"),
    Phrase("site.share", "Share"),
    Phrase("site.hints", "Hints: {count}"),
    Phrase("site.copied", "Copied."),
    Phrase("site.no-such-day", "There is no puzzle for “{asked}”, so here is the newest."),
    Phrase("site.failed", "The puzzle of {date} could not be loaded."),
    Phrase("site.retry", "Try again"),
    Phrase("site.starts", "The first puzzle comes on {date}."),
    Phrase(
        "site.stale",
        "The newest puzzle is {count} day old.",
        "The newest puzzle is {count} days old.",
    ),
)
