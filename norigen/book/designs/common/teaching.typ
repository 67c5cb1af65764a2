// The rules, the lessons and the nudges.

#import "tools.typ": *

#let small = design.text-size * 0.9
#let cell = if large { 24.5pt } else { 16pt } // large enough for letters of the minimum type size

#let picture(drawing, cell) = box(inset: 2pt, board(drawing, cell))

#let captioned(figure, cell) = box(width: figure.board.width * cell + 10pt, align(center, {
  picture(figure.board, cell)
  v(2pt, weak: true)
  sized(small, figure.words.join(" "))
}))

// Words beside their pictures, or under them where that would leave too narrow a column.
#let beside(pictures, words) = layout(room => {
  set par(justify: false)
  let words = sized(small, words.join(" "))
  if room.width - measure(pictures).width > 8 * calc.max(small, least-size) {
    grid(columns: (auto, 1fr), column-gutter: 8pt, align: horizon, pictures, words)
  } else {
    block(sticky: true, pictures)
    words
  }
})

// Keep a block on one page, unless it is longer than a page.
#let whole(body) = layout(room => {
  let tall = measure(block(width: room.width, body)).height > room.height - 1pt
  block(width: 100%, breakable: tall, body)
})

#let rules(section, cell) = {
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

#let lesson(each) = {
  block(sticky: true, width: 100%, design.subheading(t, each.title, stars((each.level,))))
  par(each.text)
  for example in each.examples {
    beside((example.before, example.after).map(figure => captioned(figure, cell)).join[ ], example.words)
    for case in example.cases { beside(picture(case.board, cell), case.words) }
    if example.ways != () {
      block(sticky: true, sized(small, example.ways_heading))
      par(example.ways.map(way => captioned(way, if large { cell } else { 13.5pt })).join[ ])
    }
  }
}

#let lessons(section) = {
  for paragraph in section.terms { par(paragraph) }
  if section.key != () {
    let samples = section.key.map(each => (picture(each.board, cell), sized(small, each.words.first())))
    grid(
      columns: if large { 2 } else { (auto, auto, auto, auto, auto, 1fr) }, gutter: 6pt, align: horizon,
      ..samples.flatten(),
    )
  }
  for each in section.lessons {
    v(20pt, weak: true)
    whole(lesson(each))
  }
  if section.worked != none {
    v(20pt, weak: true)
    whole({
      block(sticky: true, width: 100%, design.subheading(t, section.worked.title, none))
      for figure in section.worked.figures {
        block(breakable: false, beside(picture(figure.board, if large { cell } else { 13.5pt }), figure.words))
      }
    })
  }
}

#let nudges(section) = {
  if not section.resumed {
    par(sized(small, section.text))
    v(6pt)
  }
  set par(justify: false)
  let width = (data.page.width - data.page.inner - data.page.outer) * 1pt
  let (cell, side) = (if large { 21pt } else { 9.5pt }, calc.max(6, section.widest))
  let across = calc.max(1, calc.floor((width + 8pt) / (side * cell + 16pt)))
  let cell = calc.min(cell, (width - 10pt) / side)
  let nudge(at, item) = grid.cell(breakable: false, {
    let side = calc.min(cell * 1.25, (width / across - 16pt) / item.board.width)
    block(inset: (x: 4pt, y: 3pt), below: 3pt, board(item.board, calc.max(cell, side)))
    pad(left: 3pt, sized(0.76 * design.text-size)[*#item.number*#h(0.3em) #item.words.join(linebreak())])
    mark("nudge " + str(at + 1))
  })
  let items = for sheet in section.pages { sheet.places.zip(sheet.items).map(each => nudge(..each)) }
  grid(columns: (1fr,) * across, column-gutter: 8pt, row-gutter: if large { 22pt } else { 12pt }, ..items)
}
