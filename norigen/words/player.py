"""The words of the pages on which people play. Scripts and markup name most of them by id."""

from norigen.words.phrase import Phrase

EXAMPLE = Phrase("player.example", "A small puzzle, solved")

CONTROLS = (
    Phrase("player.board", "Board"),
    Phrase("player.mode", "Mode"),
    Phrase("player.shade", "Shade"),
    Phrase("player.dot", "Dot"),
    Phrase("player.undo", "Undo"),
    Phrase("player.redo", "Redo"),
    Phrase("player.reset", "Reset"),
    Phrase("player.hint", "Hint"),
    Phrase("player.nudge", "Nudge"),
    Phrase("player.check", "Check"),
    Phrase("player.lessons", "Lessons"),
    Phrase("player.zoom-in", "Zoom in"),
    Phrase("player.zoom-out", "Zoom out"),
    Phrase("player.pan", "To move around the board, drag with two fingers, or scroll."),
    Phrase("player.back", "Previous step"),
    Phrase("player.forward", "Next step"),
    Phrase("player.follow", "Follow the trial"),
    Phrase("player.dismiss", "Put the reason away"),
    Phrase("player.no-script", "This page needs JavaScript."),
    Phrase(
        "player.how",
        "Tap or drag to shade two cells in each region. Shaded cells pair up as dominoes, which"
        " may touch only at corners.",
    ),
    Phrase("player.settings", "Settings"),
    Phrase("player.highlight", "Highlight broken cells"),
    Phrase("player.progress", "Your progress"),
    Phrase(
        "player.keeping",
        "It is kept in this browser only, which may clear it. Export a copy to be safe.",
    ),
    Phrase("player.export", "Export progress"),
    Phrase("player.import", "Import progress"),
    Phrase("player.imported", "Imported {count} puzzle.", "Imported {count} puzzles."),
    Phrase(
        "player.not-progress",
        "That file is not exported progress that this page can read. Nothing has changed.",
    ),
    Phrase("player.unsaved", "This browser is not saving progress, so it ends with the page."),
    Phrase("player.solved", "Solved!"),
    Phrase("player.next", "Next puzzle"),
    Phrase("player.close", "Close"),
    Phrase("player.again", "Play again"),
    Phrase("player.locked", "This puzzle is solved. To play it again, press Reset."),
    Phrase("player.mistakes", "Mistakes: {count}"),
    Phrase("player.flawless", "You finished this {label} with no mistakes."),
    Phrase(
        "player.finished",
        "You finished this {label} with {count} mistake.",
        "You finished this {label} with {count} mistakes.",
    ),
    Phrase("player.shade-mode", "Shade mode"),
    Phrase("player.dot-mode", "Dot mode"),
    Phrase("player.level", "level {level}"),
    Phrase("cell.open", "{cell}, region {number}, open"),
    Phrase("cell.shade", "{cell}, region {number}, shaded"),
    Phrase("cell.dot", "{cell}, region {number}, dot"),
    Phrase("cell.free", "{cell}, in no region"),
    Phrase("cell.broken", "{label}, breaks a rule"),
    Phrase("cell.hinted", "{label}, hinted"),
    Phrase("picker.title", "Puzzles"),
    Phrase("picker.puzzle", "Puzzle {number}"),
    Phrase("picker.done", "{done} of {total} done"),
    Phrase("picker.solved", "{label}, solved"),
    Phrase("picker.begun", "{label}, begun"),
    Phrase("keys.title", "Keys and mouse"),
    Phrase("keys.arrows", "Arrows"),
    Phrase("keys.move", "Move"),
    Phrase("keys.space", "Space, Enter"),
    Phrase("keys.toggle", "Place or clear the mode’s mark"),
    Phrase("keys.delete", "Backspace, Delete, 0"),
    Phrase("keys.clear", "Clear"),
    Phrase("keys.switch", "Switch mode"),
    Phrase("keys.control", "Ctrl+Z, Ctrl+Y"),
    Phrase("keys.right-click", "Right-click"),
)


# What Hint, Nudge and Check say.

THEN = Phrase("coach.then", "{first} {second}")

COACHING = (
    Phrase("coach.look", "Look at {region}."),
    Phrase("coach.look-cell", "Look at {cell} and the cells around it."),
    Phrase("coach.compare", "Compare {region} with {others}."),
    Phrase("coach.way", "Still possible ({number} of {total}): {cells}."),
    Phrase("coach.unbroken", "No rule is broken so far."),
    Phrase("coach.region.too-many", "{region} has more than two shaded cells."),
    Phrase("coach.region.too-few", "{region} has no room left for two shaded cells."),
    Phrase("coach.lone", "Every region has its two, but there is no partner for {cells}."),
    Phrase("coach.in-the-way", "A wrong mark is in the way of the next step."),
    Phrase("coach.wrong-mark", "The mark on {cell} is wrong."),
    Phrase("coach.will-clear", "Press Hint again to find the wrong mark and clear it."),
    Phrase("coach.cleared-shade", "The shading on {cell} was wrong, and is cleared."),
    Phrase("coach.cleared-dot", "The dot on {cell} was wrong, and is cleared."),
    Phrase("coach.replaced", "This replaces what was wrong on {cells}."),
    Phrase("coach.will-peek", "Press Hint again to take one cell from the solution."),
    Phrase("coach.peek", "This cell is taken from the solution"),
)


# Notices about a result, loading a puzzle, and importing progress.

NOTICES = (
    Phrase("result.time", "Time: {time}"),
    Phrase("loading.slow", "Loading the puzzle of {date}…"),
    Phrase("loading.replaced", "This day’s puzzle has been replaced by a new one."),
    Phrase("loading.withdrawn", "This puzzle has been taken off the site."),
    Phrase(
        "transfer.kept", "Kept as in this browser, where play is at least as far along: {boards}."
    ),
    Phrase("transfer.refused", "Left out, as the file’s marks are damaged: {boards}."),
    Phrase("transfer.elsewhere", "{count} not on this page"),
)


# The daily site.

SITE_TITLE = Phrase("site.title", "Daily Norinori")
SITE_DESCRIPTION = Phrase(
    "site.description",
    "A new Norinori puzzle every day: shade two cells in each region, as dominoes.",
)

SITE = (
    Phrase("site.calendar", "Calendar"),
    Phrase("site.earlier", "Earlier month"),
    Phrase("site.later", "Later month"),
    Phrase("site.today", "Today’s puzzle"),
    Phrase("site.new", "Play the new puzzle"),
    Phrase("site.puzzles", "The day’s puzzles"),
    Phrase("site.streak", "Streak: {count}"),
    Phrase("site.best-streak", "Best streak: {count}"),
    Phrase("site.solved", "Days solved: {count}"),
    Phrase("site.best-time", "Best time, {label}: {time}"),
    Phrase("site.timer", "Show a timer"),
    Phrase("site.share", "Share"),
    Phrase("site.hints", "Hints: {count}"),
    Phrase("site.copied", "Copied."),
    Phrase("site.no-such-day", "There is no puzzle for “{asked}”, so here is the newest."),
    Phrase(
        "site.ahead",
        "This link’s puzzle opens on {date}, your time. Until then, here is the newest.",
    ),
    Phrase("site.replay", "Replay"),
    Phrase("site.failed", "The puzzle of {date} could not be loaded."),
    Phrase("site.retry", "Try again"),
    Phrase("site.starts", "The first puzzle comes on {date}."),
    Phrase(
        "site.stale",
        "The newest puzzle is {count} day old.",
        "The newest puzzle is {count} days old.",
    ),
)


# What the element for other people's pages shows in place of its board.

ELEMENT_NOTICES = (
    Phrase("element.loading", "Loading the puzzle…"),
    Phrase("element.no-source", "No puzzle is named: this element needs a “src”."),
    Phrase("element.missing", "The puzzle “{src}” could not be loaded."),
    Phrase("element.not-puzzle", "“{src}” is not a puzzle that was exported for the web."),
)
