// A newspaper's block: a heading, the puzzle, the rules, and the answer of the puzzle before.
// Every part has a box whose size follows from the width alone, so one width has one height.
//
// The data: `width` in points, `beside`, `title`, `label`, `date`, `level`, `rules`, `puzzle` (a
// board, with the weights `line` and `border` in points), and `answer` (none, or a board with its
// `caption`). `unset` is a pattern for the characters that are left to an SVG's viewer, or none.

#import "tools.typ": data, design, fonts, grey, layer

// A design may change these with a dictionary `newspaper` in its design.typ.
#let look = (rule: 0.75pt, label-style: "normal", text-scale: 1.0, answer: luma(62%))
#let look = look + dictionary(design).at("newspaper", default: (:))

#let clamp(value, least, most) = calc.max(least, calc.min(value, most))

#let width = data.width * 1pt
#let smallest = 6pt
#let line-height = 1.2
#let gap = clamp(0.03 * width, 4pt, 9pt)
// Boxes are measured by these sizes. The design's scale changes only the type within them.
#let heading-size = clamp(0.088 * width, 9pt, 24pt)
#let size = clamp(4.8pt + 0.014 * width, 6.5pt, 9.5pt)

#set document(title: data.title, date: none)
#set page(width: width, height: auto, margin: 0pt, fill: if data.opaque { luma(100%) })
#set text(
  font: fonts(design.fonts.text), size: size, lang: data.lang, fill: luma(0), hyphenate: false,
  top-edge: 0.85em, bottom-edge: -0.25em, overhang: false,
)
#set par(leading: (line-height - 1.1) * 1em, spacing: 0pt)
#set block(spacing: 0pt)

// Characters that no font has get empty room, and norigen is told where that is.
#show: body => if data.unset == none { body } else {
  show regex(data.unset): run => box(width: 1em * run.text.clusters().len(), height: 1.1em, baseline: 0.25em, {
    place(top + left, dy: 0.85em, context {
      let (x, y, ..) = here().position()
      [#metadata((x.pt(), y.pt(), text.size.pt(), run.text)) <unset>]
    })
  })
  body
}

// Text in a box of a fixed size. It shrinks to fit, and at the smallest size it is cut short.
#let slot(words, across, down, largest, at: left + top, style: words => words) = context {
  let set-in(size, words) = text(size: size, style(words))
  let fits(size, words) = {
    let widest = calc.max(..words.split(" ").map(word => measure(set-in(size, word)).width))
    let whole-words = widest <= across or words.contains(regex("[\p{Han}\p{Hira}\p{Kana}]"))
    whole-words and measure(block(width: across, set-in(size, words))).height <= down + 0.01pt
  }
  let (size, kept, letters) = (calc.max(smallest, largest * look.text-scale), words, words.clusters())
  while size > smallest and not fits(size, words) { size = calc.max(smallest, 0.95 * size) }
  while letters != () and not fits(size, kept) {
    letters = letters.slice(0, calc.floor(0.95 * letters.len()))
    kept = letters.sum(default: "").trim() + "…"
  }
  block(width: across, height: down, align(at, set-in(size, kept)))
}

// The height that so many characters may need in a column, with a line to spare for ragged ends.
#let room-for(characters, across) = {
  let type-size = calc.max(smallest, 0.9 * size)
  (calc.ceil(characters * 0.52 * type-size / across) + 1) * line-height * type-size
}
#let rules-height(across) = room-for(115, across)
#let caption-height(across) = room-for(20, across)

// A board as large as fits a square. `weights` gives its cell lines and borders for a cell size.
#let board(drawing, side, weights, at) = {
  let cells = calc.max(drawing.width, drawing.height)
  let (line, border) = weights(side / cells)
  let cell = (side - border) / cells
  let drawn = block(width: drawing.width * cell, height: drawing.height * cell, {
    set align(top + left)
    for shapes in drawing.layers {
      let paint = (answer: look.answer, line: luma(0)).at(shapes.role, default: grey(shapes.role))
      let weight = (line: line, border: border).at(shapes.role, default: shapes.width * cell)
      layer(shapes, cell, paint, weight)
    }
  })
  block(width: side, height: side, inset: border / 2, align(at, drawn))
}

#let puzzle(side) = board(data.puzzle, side, _ => (data.line * 1pt, data.border * 1pt), center + horizon)
#let answer(side) = if data.answer == none { block(width: side, height: side) } else {
  let weights(cell) = (0.2pt, clamp(0.13 * cell, 0.6pt, 1.6pt))
  board(data.answer, side, weights, right + bottom)
}
#let rules(across) = slot(data.rules, across, rules-height(across), size)
#let caption(across, at) = {
  let words = if data.answer == none { "" } else { data.answer.caption }
  slot(words, across, caption-height(across), 0.92 * size, at: at + bottom, style: strong)
}

// One full sign for each level, and empty ones up to five. Level 6 is beyond the techniques.
#let stars = text(font: "DejaVu Sans", size: size, if data.level != none {
  design.scale.full * calc.min(data.level, 5) + design.scale.empty * calc.max(0, 5 - data.level)
  if data.level > 5 { "+" }
})

#let heading = {
  // The title is bold. The label follows it after an en space, in a lighter weight.
  let styled(words) = {
    let (title, ..label) = words.split("\u{2002}")
    set text(font: fonts(design.fonts.heading))
    text(weight: "bold", title)
    for each in label [#h(0.15em) #text(style: look.label-style, each)]
  }
  let words = (data.title, data.label).filter(each => each != "").join("\u{2002}", default: "")
  let narrow = width < 110pt
  block(height: 3pt, move(dy: look.rule / 2, line(length: width, stroke: look.rule + luma(0))))
  v(0.4 * gap)
  let down = if narrow { 3 * line-height * smallest } else { 1.25 * calc.max(heading-size, 2 * smallest) }
  slot(words, width, down, heading-size, at: left + horizon, style: styled)
  let down = 1.25 * size * if narrow { 3 } else { 1 }
  context grid(
    columns: (1fr, auto, 0.2pt), rows: down, align: horizon,
    slot(data.date, width - measure(stars).width - 2pt, down, size, at: left + horizon), stars,
  )
  v(0.7 * gap)
}

// The rules stand beside the answer where there is room, and above it in a very narrow block.
#let tall = {
  let side = 0.44 * width
  let column = width - side - gap
  puzzle(width)
  v(gap)
  if column < 60pt {
    rules(width)
    align(right, answer(0.6 * width))
    v(0.5 * gap)
    caption(width - 0.2pt, right)
  } else {
    let down = calc.max(side, rules-height(column) + caption-height(column))
    grid(
      columns: (column, side), rows: down, column-gutter: gap,
      block(height: down, { rules(column); place(bottom, caption(column, right)) }),
      align(bottom, answer(side)),
    )
  }
}

// The rules stand above the answer where there is room, and else under both grids.
#let wide = {
  let side = 0.62 * width
  let column = width - side - 1.5 * gap
  let under = caption-height(column) + 0.5 * gap
  let left-over = side - under - rules-height(column)
  let with-rules = left-over >= 0.8 * column
  let small = calc.min(column, if with-rules { left-over } else { calc.max(0.6 * column, side - under) })
  grid(
    columns: (side, column), rows: calc.max(side, small + under), column-gutter: 1.5 * gap,
    puzzle(side),
    block(width: column, height: 100%, {
      if with-rules { rules(column) }
      place(bottom + left, { caption(column, left); v(0.5 * gap); answer(small) })
    }),
  )
  if not with-rules { v(gap); rules(width) }
}

#heading
#if data.beside { wide } else { tall }
