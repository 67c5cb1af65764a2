// Helpers for cover-look.typ. Printers want CMYK, so use these inks and no other colours.

#import "tools.typ": *

#let trim = (width: data.trim.at(0) * 1pt, height: data.trim.at(1) * 1pt)
#let bleed = data.bleed * 1pt
#let margin = 0.5in // twice what the stricter printer asks, since trimming is not exact
#let text-width = trim.width - 2 * margin
// Sizes on a cover are in this unit, so that they scale with the trim.
#let unit = calc.min(text-width / 20, (trim.height - 2 * margin) / 30)

// A tint of the accent, with some black added. The weaker inks fade faster, or blue would turn
// lilac.
#let tint(share, black: 0) = {
  let most = calc.max(0.01, ..data.accent)
  let (c, m, y, k) = data.accent.map(ink => share * most * calc.pow(ink / most, 3 - 2 * share))
  cmyk(c * 100%, m * 100%, y * 100%, (k + (1 - k) * black) * 100%)
}

// Large print is black, so it needs a pale ground.
#let dark-ground = data.dark_accent and not large
#let inks = (
  paper: tint(0),
  black: tint(0, black: 1),
  ground: tint(if large { 0.25 } else { 1 }),
  text: tint(0, black: if dark-ground { 0 } else { 1 }),
  domino: if data.dark_accent { tint(1) } else { tint(0.9, black: 0.3) },
  deep: tint(0.6, black: 0.75),
)

// A puzzle, with a share `solved` of its dominoes. Its regions take the `fills` in turn.
#let specimen(puzzle, cell, solved: 0, fills: (inks.paper,), corner: 0.2) = {
  let (rows, columns) = (puzzle.regions.len(), puzzle.regions.first().len())
  let lines(items, paint, weight) = layer((kind: "line", items: items), cell, paint, calc.max(0.75pt, weight))
  box(width: columns * cell, height: rows * cell, {
    set align(top + left)
    for (y, row) in puzzle.regions.enumerate() {
      for (x, region) in row.enumerate() {
        layer((kind: "box", items: ((x, y, 1, 1),)), cell, fills.at(calc.rem(region, fills.len())), 0pt)
      }
    }
    let rules = range(columns).map(x => (x, 0, x, rows)) + range(rows).map(y => (0, y, columns, y))
    lines(rules, tint(0.3, black: 0.25), 0.02 * cell)
    lines(puzzle.borders, inks.deep, 0.095 * cell)
    for ((y, x), (y2, x2)) in puzzle.dominoes.slice(0, int(solved * puzzle.dominoes.len())) {
      place(dx: (x + 0.16) * cell, dy: (y + 0.16) * cell, rect(
        width: (x2 - x + 0.68) * cell, height: (y2 - y + 0.68) * cell,
        radius: corner * cell, fill: inks.domino,
      ))
    }
  })
}

// The cell size at which a puzzle fits the space, with a margin of `edge` cells all round.
#let cell-for(puzzle, room, edge: 0) = calc.min(
  room.width / (puzzle.regions.first().len() + 2 * edge), room.height / (puzzle.regions.len() + 2 * edge),
)

// Stack `head` and `foot`, and let `picture` fill the space between them.
#let between(head, picture, foot) = layout(room => {
  let (above, below) = (head, foot).map(part => measure(block(width: room.width, part)).height)
  let rest = (width: room.width, height: room.height - above - below)
  if rest.height < room.height / 6 {
    refuse("the title, subtitle and author do not fit on the cover; shorten them")
  }
  place(top, dy: above, block(..rest, picture(rest)))
  place(top, block(width: 100%, head))
  place(top, dy: room.height - below, block(width: 100%, foot))
})

#let facts(size) = {
  box(sized(size, data.count, font: heading-font))
  if data.levels != () { h(size, weak: true) + sym.zws + box(stars(data.levels, size: 0.85 * size)) }
}

#let blurb(size, ..headline) = {
  set text(size: size, hyphenate: large)
  show: breakable
  if data.headline != "" {
    block(below: 1em, {
      set par(justify: false, leading: 0.2em)
      text(1.5 * size, data.headline, font: heading-font, hyphenate: false, ..headline)
    })
  }
  let listed = false
  for (marker, text) in data.blurb {
    block(width: 100%, above: if listed and marker != "" { 0.55em } else { 1em }, below: 0pt, {
      if marker == "" { par(text) } else {
        grid(columns: (if marker == "•" { 1.1em } else { 1.8em }, 1fr), marker, text)
      }
    })
    listed = marker != ""
  }
}

// The first of `choices` that fits the back, and below it `picture`, if there is room for it.
// The last choice is the most compact.
#let fitting(choices, picture) = layout(room => {
  let height(body) = measure(block(width: room.width, body)).height
  let fits(body) = height(body) <= room.height
  if not fits(choices.last()) { refuse("the blurb does not fit on the back cover; shorten it") }
  let words = choices.find(fits)
  let rest = (width: room.width, height: room.height - height(words) - 1.5 * unit)
  place(top, block(width: 100%, words))
  if rest.height > 1.5in { place(top, dy: room.height - rest.height, block(..rest, picture(rest))) }
})

// The type sizes to try for a blurb, from `largest` down.
#let blurb-sizes(largest) = {
  let least = if large { 16 } else { 9 }
  range(calc.max(least, int(largest.pt())), least - 1, step: -1).map(size => size * 1pt)
}
