// The classic design: a book face, centred headings and fine rules.
// The settings that are changed most often come first. The top of book.typ describes the data.

#let format = 1

// A font of your own goes into a folder `fonts` beside this file.
#let fonts = (text: "Libertinus Serif", heading: "Libertinus Serif")
#let text-size = 11.5pt

// Your own titles for contents, rules, lessons, nudges or answers. `auto` keeps the default.
#let labels = (contents: auto, rules: auto, lessons: auto, nudges: auto, answers: auto)
// The scale of difficulty: one full sign for each level, and empty ones up to five.
#let scale = (full: "★", empty: "☆")

// The greys, from 0% (black) to 100% (white).
#let greys = (
  line: luma(62%), answer: luma(50%),
  tint: luma(80%), deep-tint: luma(64%),
  region: luma(87%), supposed: luma(74%), ring: luma(38%), faint: luma(30%),
)
// Large print has black letters on shaded cells, so its shading is lighter.
#let large-print-greys = (
  line: luma(30%), answer: luma(60%), supposed: luma(78%), faint: luma(0%),
)

// A region border's weight is this share of a cell's side, within these limits.
#let weights = (line: 0.75pt, border: 0.09, least-border: 1.9pt, most-border: 3pt)

// A newspaper's block: the rule above it, the label's style, and the scale of its type.
#let newspaper = (rule: 0.75pt, label-style: "italic", text-scale: 1.12)

// How each part looks. `t` holds the helper functions of tools.typ.

#let ornament(t, unit) = {
  let domino(width, height) = box(width: width * unit, height: height * unit, fill: black, radius: 0.2 * unit)
  let rule = line(length: 7 * unit, stroke: weights.line)
  grid(
    columns: 5, column-gutter: 0.8 * unit, align: horizon,
    rule, domino(2, 1), domino(1, 2), domino(2, 1), rule,
  )
}

#let title-page(t, data, emblem) = align(center, {
  v(2fr)
  (t.fitted)(data.title, 40pt, tracking: 0.02em)
  v(14pt)
  ornament(t, 5pt)
  v(10pt)
  (t.fitted)(data.subtitle, 17pt, style: "italic")
  v(1.6fr)
  emblem
  v(1.6fr)
  (t.fitted)(data.author, 15pt, tracking: 0.06em)
  v(6pt)
  (t.sized)(11pt, smallcaps(data.words.count), tracking: 0.06em)
  v(1fr)
})

// The heading on the first page of a pack, since a pack has no title page.
#let masthead(t, data) = align(center, {
  (t.fitted)(data.title, 32pt)
  (t.fitted)(data.subtitle, 15pt, style: "italic")
  (t.fitted)(data.author, 13pt)
  v(4pt)
  ornament(t, 4pt)
})

#let part-title(t, title) = align(center, {
  (t.fitted)(title, 23pt)
  v(2pt)
  ornament(t, 3pt)
  v(12pt)
})

#let subheading(t, title, aside) = {
  grid(
    columns: (1fr, auto), column-gutter: 1em, align: bottom,
    (t.sized)(13.5pt, title, weight: "bold", font: t.heading-font), aside,
  )
  v(-0.35em)
  line(length: 100%, stroke: weights.line + (t.grey)("line"))
}

#let chapter-page(t, chapter) = align(center, {
  v(2fr)
  (t.sized)(20pt, numbering("I", chapter.number), font: t.heading-font, tracking: 0.1em)
  v(14pt)
  ornament(t, 5pt)
  v(16pt)
  (t.fitted)(chapter.title, 30pt)
  v(14pt)
  (t.stars)(chapter.levels, size: 13pt)
  v(6pt)
  (t.sized)(12pt, chapter.holds, style: "italic")
  v(3.4fr)
})

// `side` is where the page's number goes: left, right or center.
#let running-head(t, head, title, side) = align(center, {
  (t.shortened)(if side == left { title } else { head }, 10.5pt, style: "italic")
})

#let folio(t, number, side) = align(side, (t.sized)(10.5pt, number))

#let grid-number(t, number, small) = (t.sized)(if small { 10pt } else { 14pt }, number, weight: "bold")
