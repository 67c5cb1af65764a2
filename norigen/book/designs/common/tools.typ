// Helpers for every kind of page: the data, text that keeps to the minimum size, and boards.

#import "design.typ"

#let data = json("data.json")
#let large = data.large_print
#let least-size = if large { 16pt } else { 7pt }

// The font from --font comes first, so it sets every character that it has.
#let fonts(name) = (data.font, name, "DejaVu Sans").filter(each => each != none)
#let heading-font = fonts(design.fonts.heading)

#let grey(role) = {
  let greys = (paper: luma(100%), tint: luma(80%), deep-tint: luma(64%)) + design.greys + if large { design.large-print-greys }
  greys.at(role, default: luma(0%))
}

// Stop with a message about the user's input. It is not reported as a mistake in the design.
#let refuse(why) = panic("refused: " + why)

// Tell norigen on which page these things fall in the draft. `report` ends the document.
#let mark(..names) = if data.draft [#metadata(names.pos()) <named>]
#let report = if data.draft {
  mark("end")
  context [#metadata(for each in query(<named>) {
    each.value.map(name => (name, each.location().page()))
  }) <mark>]
}

#let sized(size, body, ..style) = text(size: calc.max(size, least-size), ..style, body)

// A very long word is hyphenated. Any other long run of characters, such as an address, may break
// anywhere. A zero-width space in place of the box would show up in copied or searched text.
#let breakable(body) = {
  show regex("[\p{Latin}\p{Cyrillic}\p{Greek}\d\pP--\p{scx=Han}]{34,}"): word => {
    let letters = word.text.clusters()
    let spelled = word.text.contains(regex("^\\pP*(\\p{Lu}?\\p{Ll}+\\pP*)+$")) and letters.dedup().len() > 10
    if spelled and data.lang != "ja" { text(hyphenate: true, word) } else { letters.join(box()) }
  }
  body
}

// A heading, set smaller until its words are whole and it takes three lines at most.
#let fitted(words, largest, ..style) = if words != "" {
  layout(room => {
    let at(size, body) = sized(size, body, font: heading-font, hyphenate: false, ..style)
    let spaced = words.split(regex("[ \p{scx=Han}\p{scx=Hira}\p{scx=Kana}]"))
    let widest = calc.max(1pt, ..spaced.map(word => measure(at(100pt, word)).width))
    let whole = measure(at(100pt, words)).width
    let size = calc.min(largest, 99pt * (room.width / widest), 250pt * (room.width / whole))
    let floor = calc.max(11pt, least-size)
    set par(justify: false, leading: 0.15em)
    if size >= floor { par(at(size, words)) } else {
      par(sized(floor, breakable(words), font: heading-font, hyphenate: true, ..style))
    }
  })
}

// One line, cut short if it must be.
#let shortened(words, size, ..style) = layout(room => {
  let line(body) = sized(size, body, ..style)
  let (letters, kept) = (words.clusters(), words)
  while letters != () and measure(line(kept)).width > room.width {
    letters = letters.slice(0, calc.floor(0.9 * letters.len()))
    kept = letters.sum(default: "").trim() + "…"
  }
  line(kept)
})

// One level, or the lowest and highest of several. Level 6 is beyond the techniques.
#let stars(levels, size: 8.5pt) = {
  let signs(level) = {
    design.scale.full * calc.min(level, 5) + design.scale.empty * calc.max(0, 5 - level)
    if level > 5 { "+" }
  }
  let each = levels.dedup().map(level => box(sized(size, signs(level), font: "DejaVu Sans")))
  each.join(sized(size, " – "))
}

// Typst caches function results, so all boards share the pieces of their paths. That and
// one curve for each layer keep a large book small in memory.
#let stroke-of((a, b, c, d), cell) = (curve.move((a * cell, b * cell)), curve.line((c * cell, d * cell)))
#let box-of((x, y, width, height), cell) = (
  curve.move((x * cell, y * cell)),
  ..((x + width, y), (x + width, y + height), (x, y + height)).map(((x, y)) => curve.line((x * cell, y * cell))),
  curve.close(mode: "straight"),
)
#let disc-of((x, y, radius), cell) = {
  let at(a, b) = ((x + a * radius) * cell, (y + b * radius) * cell)
  let k = 0.5523 // the control points of a quarter circle
  (curve.move(at(1, 0)),) + ((1, 0), (0, 1), (-1, 0), (0, -1)).map(((a, b)) => {
    curve.cubic(at(a - k * b, b + k * a), at(k * a - b, k * b + a), at(-b, a))
  })
}

#let layer(shapes, cell, paint, weight) = {
  let (kind, items) = (shapes.kind, shapes.items)
  if kind == "line" {
    let stroke = (paint: paint, thickness: weight, cap: "square")
    place(curve(stroke: stroke, ..for item in items { stroke-of(item, cell) }))
  } else if kind != "label" {
    let outline = if kind == "box" { box-of } else { disc-of }
    place(curve(fill: paint, ..for item in items { outline(item, cell) }))
  } else {
    for (x, y, size, words) in items {
      let label = sized(
        size * cell, words, font: fonts("Inter"), weight: "bold", fill: if large { luma(0) } else { paint },
        top-edge: "cap-height", bottom-edge: "baseline",
      )
      place(dx: (x - 1) * cell, dy: (y - 1) * cell, box(width: 2 * cell, height: 2 * cell, align(center + horizon, label)))
    }
  }
}

#let border-weight(cell) = {
  let (border, least-border, most-border, ..) = design.weights
  let usual = calc.min(most-border, calc.max(calc.min(least-border, 0.16 * cell), border * cell, 0.75pt))
  if large { 1.25 * usual } else { usual } // to stand out from its darker cell lines
}

// A board whose cells have the side `cell`. Half of its frame lies outside its box.
#let board(drawing, cell) = box(width: drawing.width * cell, height: drawing.height * cell, {
  set align(top + left)
  for shapes in drawing.layers {
    let weight = if shapes.role == "border" { border-weight(cell) } else if shapes.role == "line" {
      design.weights.line
    } else { calc.max(design.weights.line, shapes.width * cell) }
    layer(shapes, cell, grey(shapes.role), weight)
  }
})

// The base style of all text. Use it as `#show: base`.
#let base(body) = {
  set document(title: data.title, author: data.author, description: "Norinori", date: none)
  set page(fill: none)
  set text(
    font: fonts(design.fonts.text), size: calc.max(design.text-size, least-size), lang: data.lang,
    fill: luma(0), hyphenate: true, overhang: false, top-edge: 0.8em, bottom-edge: -0.2em,
  )
  set par(leading: 0.36em, spacing: 0.8em)
  set super(typographic: false, size: calc.max(0.65 * design.text-size, least-size))
  set footnote.entry(separator: line(length: 30%, stroke: design.weights.line + luma(0)), indent: 0pt)
  show footnote.entry: set text(size: calc.max(0.85 * design.text-size, least-size))
  body
}

// The helpers that the functions of design.typ receive as `t`.
#let t = (
  large: large, grey: grey, sized: sized, fitted: fitted, shortened: shortened, stars: stars,
  heading-font: heading-font, board: board,
)
