// The modern cover: a large title, flush left, and a puzzle that runs off the edge.
// Each function fills the room that is 0.5 in inside the trim; the back's ends above the barcode.

#import "cover-tools.typ": *

#let bold = (weight: "bold", tracking: -0.03em)
#let fills = (inks.paper, tint(0.1), tint(0.22))

#let titles(size) = {
  set block(spacing: 0.5 * unit)
  set par(spacing: 0.5 * unit)
  fitted(data.author, calc.max(11pt, 0.95 * unit), weight: "bold")
  v(0.4 * unit)
  fitted(data.title, size, ..bold)
  fitted(data.subtitle, calc.max(11pt, 1.2 * unit))
  block(above: 0.9 * unit, facts(0.75 * unit))
}

#let card(puzzle, cell, solved: 0) = box(
  fill: inks.paper, inset: 0.3 * cell, radius: 0.3 * cell, specimen(puzzle, cell, solved: solved, fills: fills),
)

// The card turns about its top right corner, so that it never rises into the titles.
#let front() = between(titles(4.8 * unit), room => {
  let cell = cell-for(data.front, (width: 1.2 * room.width, height: 1.5 * room.height))
  place(top + left, dx: 0.3 * unit, dy: 0.9 * unit, {
    rotate(-8deg, origin: top + right, box(width: (data.front.regions.first().len() + 0.6) * cell, height: 2 * trim.height, {
      card(data.front, cell, solved: 0.6)
    }))
  })
}, none)

#let over-art() = between(none, room => none, block(
  width: 100%, fill: inks.ground, outset: (x: margin + bleed, bottom: margin + bleed),
  inset: (top: unit), titles(3.4 * unit),
))

#let back() = {
  let sizes = blurb-sizes(0.8 * unit)
  fitting(sizes.map(size => blurb(size, ..bold)), room => align(horizon, {
    card(data.back, cell-for(data.back, (width: 0.62 * room.width, height: room.height), edge: 0.3))
  }))
}
