// The cover's structure: back, spine and front on one page. cover-look.typ says how they look.
//
// The data has `trim`, `bleed`, `spine`, `spine_type`, `accent` and `dark_accent` (CMYK), `art`,
// `count`, `levels`, `headline`, `blurb` (each a `marker` and `text`), and two puzzles as `front`
// and `back`, with `regions`, `borders` and `dominoes`.

#import "tools.typ": *
#import "cover-tools.typ": *
#import "cover-look.typ" as look

#let spine = data.spine * 1pt
// The printer's barcode takes 2 by 1.2 in, 0.25 in from the trim. The back stays above it.
#let back-height = trim.height - margin - 1.45in - 12pt

#show: base
#set page(width: 2 * trim.width + spine, height: trim.height, margin: 0pt, bleed: bleed)
#set text(fill: inks.text)

// A long title is first set smaller, and cut short only if it still does not fit.
#let spine-words(length, largest) = context {
  set text(font: heading-font, top-edge: 0.95em, bottom-edge: -0.25em, hyphenate: false)
  let (title, author) = (text(data.title, weight: "bold"), text(data.author))
  let needed = measure(text(100pt, title + h(2.2em) + author)).width
  let size = calc.max(least-size, calc.min(largest, 99pt * (length / needed)))
  let width(body) = measure(text(size, body)).width
  let for-author = calc.min(width(author) + 0.1pt, calc.max(0.4 * length, length - width(title) - 2.1 * size))
  grid(
    columns: (length - for-author - 2 * size, 2 * size, for-author), align: (left, left, right),
    shortened(data.title, size, weight: "bold"), none, shortened(data.author, size),
  )
}

#place(dx: -bleed, dy: -bleed, rect(
  width: 2 * (trim.width + bleed) + spine, height: trim.height + 2 * bleed, fill: inks.ground,
))
#place(dx: margin, dy: margin, block(width: text-width, height: back-height, look.back()))
#if data.spine_type != none {
  place(center + horizon, rotate(90deg, reflow: true, box(
    width: trim.height - 2 * margin, spine-words(trim.height - 2 * margin, data.spine_type * 1pt),
  )))
}
// The front is cut off at the fold, and at the edge of the bleed.
#place(dx: trim.width + spine, dy: -bleed, block(
  width: trim.width + bleed, height: trim.height + 2 * bleed, clip: true,
  {
    if data.art != none { place(image(data.art, width: 100%, height: 100%, fit: "stretch")) }
    place(dx: margin, dy: bleed + margin, block(
      width: text-width, height: trim.height - 2 * margin,
      if data.art == none { look.front() } else { look.over-art() },
    ))
  },
))
