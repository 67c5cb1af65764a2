// The modern design: a bold sans-serif, flush left, with solid black shapes.
// The settings that are changed most often come first. The top of book.typ describes the data.

#let format = 1

// A font of your own goes into a folder `fonts` beside this file.
#let fonts = (text: "Inter", heading: "Inter")
#let text-size = 9.8pt

// Your own titles for contents, rules, lessons, nudges or answers. `auto` keeps the default.
#let labels = (contents: auto, rules: auto, lessons: auto, nudges: auto, answers: auto)
// The scale of difficulty: one full sign for each level, and empty ones up to five.
#let scale = (full: "★", empty: "☆")

// The greys, from 0% (black) to 100% (white).
#let greys = (
  line: luma(66%), answer: luma(50%),
  tint: luma(80%), deep-tint: luma(64%),
  region: luma(87%), supposed: luma(74%), ring: luma(38%), faint: luma(35%),
)
// Large print has black letters on shaded cells, so its shading is lighter.
#let large-print-greys = (
  line: luma(30%), answer: luma(60%), supposed: luma(78%), faint: luma(0%),
)

// A region border's weight is this share of a cell's side, within these limits.
#let weights = (line: 0.75pt, border: 0.095, least-border: 1.9pt, most-border: 3.4pt)

// A newspaper's block: the rule above it, the label's style, and the scale of its type.
#let newspaper = (rule: 3pt, label-style: "normal", text-scale: 0.96)

// How each part looks. `t` holds the helper functions of tools.typ.

#let bold = (weight: "bold", tracking: -0.02em)

// A band of dominoes, `width` wide, that touch only at their corners.
#let frieze(width, columns) = {
  let unit = width / columns
  block(width: width, height: 3 * unit, for x in range(0, columns) {
    let (y, across, down) = ((1, 1, 2), (0, 2, 1), (0, 0, 0), (1, 1, 2), (0, 0, 0), (2, 2, 1), (0, 0, 0), (0, 1, 2), (2, 2, 1), (0, 0, 0), (0, 2, 1), (0, 0, 0)).at(calc.rem(x, 12))
    if across > 0 and x + across <= columns {
      place(dx: x * unit, dy: y * unit, box(
        width: across * unit, height: down * unit, radius: 0.22 * unit,
        fill: if calc.rem(x, 5) == 3 { luma(70%) } else { black },
      ))
    }
  })
}

#let title-page(t, data, emblem) = {
  v(1fr)
  (t.fitted)(data.title, 52pt, ..bold)
  v(6pt)
  (t.fitted)(data.subtitle, 18pt)
  v(2fr)
  layout(room => frieze(room.width, 12))
  v(2fr)
  (t.fitted)(data.author, 15pt, weight: "bold")
  (t.sized)(11pt, data.words.count)
  v(0.3fr)
}

// The heading on the first page of a pack, since a pack has no title page.
#let masthead(t, data) = {
  (t.fitted)(data.title, 34pt, ..bold)
  (t.fitted)(data.subtitle, 15pt)
  (t.fitted)(data.author, 12pt, weight: "bold")
}

#let part-title(t, title) = {
  (t.fitted)(title, 25pt, ..bold)
  v(12pt)
}

#let subheading(t, title, aside) = {
  block(width: 100%, height: 1.5pt, fill: black, below: 6pt)
  grid(
    columns: (1fr, auto), column-gutter: 1em, align: horizon,
    (t.sized)(12.5pt, title, font: t.heading-font, ..bold), aside,
  )
}

#let chapter-page(t, chapter) = {
  v(1fr)
  block(below: 10pt, (t.sized)(110pt, str(chapter.number), font: t.heading-font, ..bold))
  (t.fitted)(chapter.title, 32pt, ..bold)
  v(10pt)
  (t.stars)(chapter.levels, size: 14pt)
  parbreak()
  (t.sized)(12pt, chapter.holds)
  v(2fr)
  layout(room => frieze(room.width, 24))
}

// `side` is where the page's number goes: left, right or center.
#let running-head(t, head, title, side) = align(if side == right { right } else { left }, {
  (t.shortened)(if side == left { title } else { head }, 9pt, weight: "bold")
})

#let folio(t, number, side) = align(side, (t.sized)(9pt, number, weight: "bold"))

// Large print keeps every word black.
#let grid-number(t, number, small) = if small or t.large {
  (t.sized)(9pt, number, weight: "bold")
} else {
  box(fill: black, radius: 3.5pt, inset: (x: 6pt), outset: (y: 2.5pt), {
    (t.sized)(10.5pt, number, weight: "bold", fill: white)
  })
}
