// The classic cover: centred, within fine rules, like a cloth binding with a label.
// Each function fills the room that is 0.5 in inside the trim; the back's ends above the barcode.

#import "cover-tools.typ": *

#let ornament(paint, size) = {
  let domino(width, height) = box(width: width * size, height: height * size, fill: paint, radius: 0.2 * size)
  let rule = line(length: 8 * size, stroke: 0.75pt + paint)
  grid(columns: 5, column-gutter: 0.8 * size, align: horizon, rule, domino(2, 1), domino(1, 2), domino(2, 1), rule)
}

// Black on paper, within a double rule.
#let plate(body, inset: unit) = block(width: 100%, fill: inks.paper, inset: 0.3 * unit, {
  set text(fill: inks.black)
  block(width: 100%, stroke: 1.8pt + inks.domino, inset: 3pt, {
    block(width: 100%, stroke: 0.75pt + inks.domino, inset: inset, body)
  })
})

// A text in the narrowest block that adds no line to it, so that its lines are about equally long.
#let balanced(body) = layout(room => {
  let height(width) = measure(block(width: width, body)).height
  let (width, step, usual) = (room.width, room.width / 40, height(room.width))
  while width > room.width / 2 and height(width - step) == usual { width -= step }
  block(width: width, body)
})

#let titles(size) = {
  set align(center)
  set block(spacing: 0.55 * unit)
  fitted(data.title, size, tracking: 0.01em)
  ornament(inks.domino, 0.27 * unit)
  if data.subtitle != "" { balanced(fitted(data.subtitle, calc.max(11pt, 1.05 * unit), style: "italic")) }
}

#let credits = align(center, {
  set block(spacing: 0.45 * unit)
  fitted(data.author, calc.max(11pt, 1.1 * unit), tracking: 0.05em)
  block(facts(0.8 * unit))
})

#let mounted(puzzle, room, solved: 0) = align(center + horizon, {
  let cell = cell-for(puzzle, room, edge: 0.4)
  box(fill: inks.paper, inset: 0.4 * cell, specimen(puzzle, cell, solved: solved, corner: 0.08))
})

// Dominoes in a basket weave, slightly different in shade from the background.
#let weave = {
  let side = trim.width / 18
  let paint = if large { tint(0.32) } else { tint(0.97, black: 0.25) }
  for y in range(-1, int(trim.height / side / 2) + 1) {
    for x in range(10) {
      for half in (0, 1) {
        let (dx, dy, across, down) = if calc.even(x + y) { (0, half, 2, 1) } else { (half, 0, 1, 2) }
        place(top + left, dx: (2 * x + dx + 0.09) * side - margin, dy: (2 * y + dy + 0.09) * side - margin, rect(
          width: (across - 0.18) * side, height: (down - 0.18) * side, radius: 0.16 * side, fill: paint,
        ))
      }
    }
  }
}

#let front() = {
  weave
  between(
    plate(titles(3.7 * unit), inset: (x: 0.6 * unit, y: 1.2 * unit)),
    room => align(horizon, mounted(data.front, (width: room.width, height: room.height - 2.2 * unit), solved: 0.6)),
    plate(credits, inset: 0.5 * unit),
  )
}

#let over-art() = between(plate(titles(2.8 * unit), inset: 0.7 * unit), room => none, plate(credits, inset: 0.5 * unit))

// A long blurb is set without the framed panel, to save space.
#let back() = {
  let sizes = blurb-sizes(0.8 * unit)
  let words(size) = blurb(size, style: "italic")
  fitting(
    sizes.map(size => plate(words(size))) + sizes.map(words),
    room => mounted(data.back, (width: 0.6 * room.width, height: room.height)),
  )
}
