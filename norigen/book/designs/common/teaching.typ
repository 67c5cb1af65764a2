// The rules, the lessons and the nudges.

#import "tools.typ": *

#let small = design.text-size * 0.9
#let width = (data.page.width - data.page.inner - data.page.outer) * 1pt
// The height between the running head and the page number, for which book.typ leaves this room.
#let page-height = (data.page.height - 2 * data.page.outer) * 1pt - if large { 56pt } else { 42pt }
#let gutter = 18pt
#let column = (width - gutter) / 2

// The sides that a lesson's cells may have, smallest first. Each page takes the largest that fits.
#let sides = range(if large { 28 } else { 21 }, if large { 48 } else { 42 }, step: 2).map(side => side * 1pt)

#let picture(drawing, cell, within: width) = {
  box(inset: 2pt, board(drawing, calc.min(cell, (within - 4pt) / drawing.width)))
}

// Figures side by side in equal columns, each over its caption.
#let in-columns(figures, cell, across) = {
  let widest = calc.max(..figures.map(figure => figure.board.width))
  let across = calc.clamp(calc.floor((width + gutter) / (widest * 0.85 * sides.first() + gutter)), 1, across)
  grid(columns: (1fr,) * across, column-gutter: gutter, row-gutter: 10pt, ..figures.map(figure => {
    grid.cell(breakable: false, {
      block(below: 4pt, picture(figure.board, cell, within: (width + gutter) / across - gutter))
      sized(small, figure.words.join(" "), style: "italic")
    })
  }))
}

// A picture with its words beside it, or under it if either is too large for that.
#let beside(figure, cell) = context {
  let words = sized(small, figure.words.join(" "))
  let short = measure(block(width: column, words)).height <= 1.5 * column
  if short and figure.board.width * 0.85 * sides.first() <= column {
    let drawn = picture(figure.board, cell, within: column)
    grid(columns: (auto, 1fr), column-gutter: gutter, grid.cell(breakable: false, drawn), pad(top: 2pt, words))
  } else {
    block(sticky: true, picture(figure.board, cell))
    words
  }
}

// Keep a block on one page, unless it is longer than a page.
#let whole(body) = layout(room => {
  let tall = measure(block(width: room.width, body)).height > room.height - 1pt
  block(width: 100%, breakable: tall, body)
})

#let rules(section, cell) = {
  set text(hyphenate: false)
  enum(tight: false, numbering: n => strong(str(n) + "."), ..section.rules)
  for note in section.notes { par(sized(small, note)) }
  v(8pt)
  block(breakable: false, layout(room => {
    let cell = calc.min(cell, room.width / 12)
    let column = (figure => block(width: 100%, {
      picture(figure.board, cell)
      par(sized(small, figure.words.join(" ")))
    }))
    pad(x: calc.max(0pt, room.width / 2 - 7.5 * cell - 20pt), {
      grid(columns: (1fr, 1fr), align: center, ..section.example.map(column))
    })
  }))
}

// A lesson is a list of rows. Each row is a function from the side of a cell to its content.
#let stacked(rows, cell) = for row in rows { block(width: 100%, above: 18pt, below: 0pt, row(cell)) }

#let heading-row(title, aside, first) = cell => {
  block(sticky: true, width: 100%, design.subheading(t, title, aside))
  first(cell)
}

#let lesson(each) = {
  let rows = for example in each.examples {
    let steps = example.cases.map(case => cell => beside(case, cell))
    if example.ways != () {
      steps.push(cell => {
        block(sticky: true, sized(small, example.ways_heading))
        in-columns(example.ways, cell, calc.max(2, example.ways.len()))
      })
    }
    if steps == () {
      (cell => in-columns((example.before, example.after), cell, 2) + par(sized(small, example.words.join(" "))),)
    } else {
      // The steps of the reasoning stand between the claim and its conclusion, the last sentence.
      // U+3002 is the Japanese full stop.
      let (claim, conclusion) = example.words.join(" ").match(regex("^(.*[.\u{3002}]|) ?(.+)$")).captures
      let told(figure, words) = cell => beside(figure + (words: ([_#figure.words.join(" ")_ \ #words],)), cell)
      // The conclusion stays on the page of the last step.
      let ending = (steps.pop(), told(example.after, conclusion))
      (told(example.before, claim), ..steps, cell => stacked(ending, cell))
    }
  }
  (heading-row(each.title, stars((each.level,)), cell => par(each.text) + rows.first()(cell)), ..rows.slice(1))
}

#let worked(puzzle) = {
  let (first, ..rest) = puzzle.figures.map(figure => cell => beside(figure, cell))
  (heading-row(puzzle.title, none, first), ..rest)
}

// Deal the lessons' rows onto pages, and enlarge the pictures of each page until it is full.
// The first page also holds `title`. Everything is measured, because a layout that asks for its
// own position on the page may not settle, and then the page numbers are wrong.
#let filled(rows, title) = context {
  let height(rows, cell) = measure(block(width: width, stacked(rows, cell))).height
  let fits(rows, room) = height(rows, sides.first()) <= room
  let pages = ((rows: (), room: page-height - measure(block(width: width, title)).height - 20pt),)
  for row in rows {
    let last = pages.last()
    if last.rows != () and not fits(last.rows + (row,), last.room) { pages.push((rows: (), room: page-height - 1pt)) }
    pages.last().rows.push(row)
  }
  for (at, (rows, room)) in pages.enumerate() {
    if at > 0 and fits(rows, room) { colbreak(weak: true) }
    // A line is left free, so that the last picture does not crowd the page number.
    let cell = sides.rev().find(cell => height(rows, cell) <= room - design.text-size)
    stacked(rows, if cell == none { sides.first() } else { cell })
  }
}

#let introduction(section) = {
  for paragraph in section.terms { par(paragraph) }
  if section.key != () {
    let samples = section.key.map(each => (picture(each.board, sides.first()), sized(small, each.words.first())))
    grid(
      columns: if large { 2 } else { (auto, auto, auto, auto, auto, 1fr) }, gutter: 6pt, align: horizon,
      ..samples.flatten(),
    )
  }
}

#let lessons(section) = {
  set text(hyphenate: false)
  let rows = section.lessons.map(lesson).flatten()
  if section.terms != () { rows.insert(0, cell => introduction(section)) }
  if section.worked != none { rows += worked(section.worked) }
  filled(rows, design.part-title(t, section.title))
}

// The pictures fill their columns, or shrink a little if that fits another row on the page.
#let nudge-rows(items, across) = {
  let (widest, under) = ((width + gutter) / across - gutter, gutter + 2.5 * design.text-size)
  let down = calc.max(2, calc.round((page-height + gutter) / (widest + under)))
  let side = calc.min(widest, (page-height + gutter) / down - under)
  let nudge((at, item)) = grid.cell(breakable: false, {
    let cell = calc.max(side / item.board.height, calc.min(9pt, (page-height - under) / item.board.height))
    pad(left: calc.max(0pt, (widest - cell * item.board.width) / 2), {
      block(below: 4pt, picture(item.board, cell, within: widest))
      sized(0.76 * design.text-size)[*#item.number*#h(0.3em) #item.words.join(linebreak())]
    })
    mark("nudge " + str(at + 1))
  })
  block(below: gutter, grid(columns: (1fr,) * across, gutter: gutter, ..items.map(nudge)))
}

#let nudges(section) = {
  set text(hyphenate: false)
  if not section.resumed {
    par(sized(small, section.text))
    v(6pt)
  }
  // Large grids stand fewer to a row, so that their marks can be copied.
  let runs = ()
  for sheet in section.pages {
    for (at, item) in sheet.places.zip(sheet.items) {
      let least = calc.max(15pt * calc.clamp(section.widest, 6, 10), 11pt * item.board.width) * if large { 1.4 } else { 1 }
      let across = calc.clamp(calc.floor((width + gutter) / (least + gutter)), 1, if large { 2 } else { 4 })
      if runs == () or runs.last().across != across { runs.push((across: across, items: ())) }
      runs.last().items.push((at, item))
    }
  }
  for run in runs { nudge-rows(run.items, run.across) }
}
