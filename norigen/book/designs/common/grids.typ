// A page of puzzles or answers, each under its caption.

#import "tools.typ": *

#let gap = 20pt
#let largest-cell = 26mm

// A caption. Its parts share a line if they fit, and the page reference is aligned right.
#let caption(item, what) = {
  let small = what == "answer"
  let size = design.text-size * if small { 0.72 } else { 0.82 }
  let parts = (design.grid-number(t, str(item.label), small),)
  if not small { parts.push(stars((item.level,))) }
  parts += item.words.map(words => sized(size, words))
  set align(left)
  set par(justify: false, leading: 0.3em)
  set text(hyphenate: false)
  parts.join(h(0.4em, weak: true))
  if item.reference != "" and large { h(0.5em) }
  if item.reference != "" [ #h(1fr) #box(sized(size, item.reference, fill: grey("faint")))]
}

// `what` is "puzzle" or "answer". The grids fill what is left of the page.
#let drawn(sheet, what) = block(width: 100%, height: 1fr, layout(room => {
  // Answers in large print have the same gap across and down, and stand together at the top.
  let together = large and what == "answer"
  let gap = if together { 1.4 * gap } else { gap }
  let width = (room.width + gap) / sheet.across - gap
  let height = (room.height + gap) / sheet.down - gap
  let under = 5pt // between a caption and its grid
  // The line under a grid that says where its nudge is.
  let to-nudge(item) = sized(0.82 * design.text-size, item.nudge, fill: grey("faint"))
  let below = if sheet.items.any(item => item.nudge != "") { under + calc.max(design.text-size, least-size) } else { 0pt }
  let cell-of(drawing, above) = calc.min(
    largest-cell, (width - 4pt) / drawing.width, (height - above - under - below - 2pt) / drawing.height,
  )
  let captions = sheet.items.map(item => caption(item, what))
  let sizes = captions.map(each => {
    let natural = measure(each)
    if natural.width + 1pt <= width { natural } else { measure(block(width: width, each)) }
  })
  let above = calc.max(..sizes.map(size => size.height))
  if together {
    let most(side) = calc.max(..sheet.items.map(item => cell-of(item.board, above) * item.board.at(side)))
    width = calc.min(width, calc.max(most("width") + 4pt, ..sizes.map(size => size.width + 1pt)))
    height = above + under + most("height") + 2pt
  }
  let indent = (room.width + gap - sheet.across * (width + gap)) / 2
  for (at, item) in sheet.items.enumerate() {
    let cell = calc.max(1pt, cell-of(item.board, above))
    let (across, down) = (cell * item.board.width, cell * item.board.height)
    let span = calc.min(width, calc.max(across + 2pt, sizes.at(at).width + 1pt))
    let x = indent + calc.rem(at, sheet.across) * (width + gap)
    let y = calc.quo(at, sheet.across) * (height + gap) + calc.min(30pt, (height - above - under - down - below) / 3)
    place(dx: x + (width - span) / 2, dy: y, block(width: span, height: above, align(bottom, captions.at(at))))
    place(dx: x + (width - across) / 2, dy: y + above + under, board(item.board, cell))
    if item.nudge != "" {
      place(dx: x, dy: y + above + down + 2 * under, block(width: (width + span) / 2, align(right, to-nudge(item))))
    }
    place[#metadata((what + " " + str(item.number), cell.pt())) <cell>]
  }
}))

#let grids(sheet, what) = if data.draft {
  block(mark(..sheet.places.map(at => what + " " + str(at + 1))))
} else { drawn(sheet, what) }
