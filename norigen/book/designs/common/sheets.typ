// Worksheets, each of which stands alone, and then their answers.
//
// The data is that of book.typ, with only chapters and answers for `sections`, and with `sheet`:
//   blanks    the words before the lines to write on: name and date
//   rules     the rules in simple words
//   example   a solved board, and `caption`, the words under it
// Each page has `sheets`: the `title` and the `count` of puzzles of each worksheet that is on it.
// The answers are `after_odd` if the number of worksheets is odd.
// A chapter is `named` if its title is a set's or a month's.

#import "tools.typ": *
#import "grids.typ": grids

#show: base
#set page(width: data.page.width * 1pt, height: data.page.height * 1pt, margin: data.page.outer * 1pt)
#set par(justify: false)
#set text(hyphenate: false)

#let narrow = data.page.width < 500
#let dotted(..parts) = parts.pos().filter(each => each != "").join(" · ", default: "")

#let title(under) = {
  block(below: 6pt, fitted(data.title, if narrow { 18pt } else { 24pt }, weight: "bold"))
  if under != "" { block(above: 6pt, sized(design.text-size, breakable(under))) }
}

#let blanks = block(above: if narrow { 14pt } else { 20pt }, below: 14pt, grid(
  columns: (auto, 2fr, auto, 1fr), column-gutter: 0.6em, align: bottom,
  ..data.sheet.blanks.map(word => (word, line(length: 100%, stroke: design.weights.line))).flatten(),
))

// The example's shading is pale, so that a child can see the thick lines through it.
#let example = data.sheet.example + (layers: data.sheet.example.layers.map(each => {
  if each.role == "answer" and not large { each + (role: "supposed") } else { each }
}))

#let rules = block(
  width: 100%, inset: if narrow { 7pt } else { 10pt }, radius: 4pt, below: if narrow { 10pt } else { 16pt },
  stroke: design.weights.line + grey("line"),
  grid(
    columns: (1fr, auto), column-gutter: 14pt, align: (horizon + left, horizon + center),
    sized(design.text-size * if narrow { 0.95 } else { 1.15 }, {
      enum(spacing: 0.65em, numbering: n => strong(str(n) + "."), ..data.sheet.rules)
    }),
    stack(
      spacing: 5pt, board(example, if large { 17pt } else if narrow { 12pt } else { 16pt }),
      sized(0.85 * design.text-size, data.sheet.caption),
    ),
  ),
)

#let foot = if dotted(data.author, ..data.imprint) != "" {
  block(sized(0.75 * design.text-size, breakable(dotted(data.author, ..data.imprint)), fill: grey("faint")))
}

// The grids fill the space that the text leaves.
#let one-page(head, body) = page(context {
  let (width, height) = (data.page.width, data.page.height).map(side => (side - 2 * data.page.outer) * 1pt)
  if measure(block(width: width, head + foot)).height > 0.75 * height {
    refuse("the words leave no room for the grids on a worksheet; use larger paper or fewer words")
  }
  head
  body
  foot
})

// A page of the key, with a heading over the answers of each sheet.
#let key(sheet, most) = if data.draft { grids(sheet, "answer") } else {
  let start = 0
  for group in sheet.sheets {
    block(above: 14pt, below: 2pt, sized(design.text-size, strong(group.title)))
    let own = sheet.items.slice(start, start + group.count)
    grids(sheet + (items: own, down: calc.ceil(group.count / sheet.across)), "answer")
    start += group.count
  }
  v(calc.max(0, most - sheet.sheets.len()) * 1fr)
}

#for section in data.sections {
  if section.kind == "chapter" {
    for sheet in section.pages {
      let under = dotted(sheet.sheets.first().title, data.subtitle, if section.named { section.title } else { "" })
      one-page(title(under) + blanks + rules, grids(sheet, "puzzle"))
    }
  } else {
    // Printed on both sides, the key must not fall on the back of a pupil's page.
    if section.after_odd and not section.resumed and not data.only_answers { page[] }
    let own = design.labels.at("answers", default: auto)
    let heading = design.subheading(t, if own == auto { section.title } else { own }, none)
    let most = calc.max(..section.pages.map(sheet => sheet.sheets.len()))
    for sheet in section.pages {
      one-page(title(data.subtitle) + block(width: 100%, above: 14pt, below: 8pt, heading), key(sheet, most))
    }
  }
}

#report
