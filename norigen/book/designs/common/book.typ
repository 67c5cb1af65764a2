// A pack, or the interior of a book: the order of its pages, with their heads and numbers.
//
// A design reads data.json, of `format` 1. A later release may add fields, and raises the number
// only if one changes. Lengths are in points. Every text is in the book's language, and is a
// string, never markup.
//
// title, subtitle, author   texts
// imprint                   a list of lines
// lang, font                the language, and the family of --font or none
// book, large_print         true or false
// page                      `width`, `height`, and the `inner` and `outer` margins
// words                     `count` and `contents`
// contents                  the `kind`, `title`, `page`, `holds`, `levels` and `topics` of every section
// blank_end                 whether a blank page must complete the last leaf
// sections                  in order, each with its `kind`, `title`, `name` and `page`, and by kind:
//   rules     `rules`, `notes`, and two figures as `example`
//   lessons   `terms`, `key`, `worked`, and `lessons`, each with `title`, `level`, `text` and
//             `examples`
//   chapter   `number`, `holds`, the lowest and highest of its `levels`, and `pages`
//   nudges    `text`, and `pages` whose `items` are figures with a `number`
//   answers   `pages`
//
// A page has its `page` number, a `head`, and `items` to set `across` by `down`. An item has a
// `number`, `level` (6 for beyond), `words`, `reference`, `nudge` and `board`. A figure is a `board`
// and its `words`.
// A board has a `width` and `height` in cells, and `layers` of one `kind` (line, box, disc
// or label) and `role`, which picks the grey.
//
// A `draft` without grids is laid out first; keep the `mark`, `report` and `<cell>` lines, which
// tell where things fell. To save memory, a long book is then set in parts, each from its
// `first_page` and with its own `sections`, the first perhaps `resumed`.

#import "tools.typ": *
#import "grids.typ": grids
#import "own.typ"
#import "teaching.typ"

#show: base

#let (inner, outer) = (data.page.inner * 1pt, data.page.outer * 1pt)
#let (head-room, foot-room) = if large { (30pt, 26pt) } else { (22pt, 20pt) }
#let margins(head) = (inside: inner, outside: outer, top: outer + head, bottom: outer + foot-room)

// A long document is typeset in parts, so this part may begin on a left-hand page.
#let before = data.first_page - 1
#let page-number() = here().page() + before

#set page(
  width: data.page.width * 1pt, height: data.page.height * 1pt, margin: margins(head-room),
  binding: if calc.even(before) { left } else { right }, header-ascent: 0pt, footer-descent: 0pt,
)

#let side-of(page) = if not data.book { center } else if calc.odd(page) { right } else { left }
#let foot(page) = block(width: 100%, height: foot-room, align(bottom, {
  design.folio(t, str(page), side-of(page))
}))
#let head(page, words, title) = block(width: 100%, height: head-room, align(top, {
  design.running-head(t, words, title, side-of(page))
}))
#let folio = context foot(page-number())

// Numbered pages. The page that `opens` a part has no running head.
#let pages(words, body, opens: none) = page(footer: folio, header: context {
  if page-number() != opens { head(page-number(), words, data.title) }
}, body)

#let to-right-page() = pagebreak(weak: true, to: if data.book { if calc.even(before) { "odd" } else { "even" } })

#let title-of(kind, usual) = {
  let own = design.labels.at(kind, default: auto)
  if own == auto { usual } else { own }
}

#let labelled(section) = section + (title: title-of(section.kind, section.title))
#let sections = data.sections.map(labelled)

#let part(section, body) = pages(section.title, opens: section.page, {
  mark(section.name)
  if not section.resumed { design.part-title(t, section.title) }
  body
})

#let own-pages(section) = if section.pdf != none { own.placed(section) } else {
  let head = if section.title == "" { data.title } else { section.title }
  pages(head, opens: section.page, mark(section.name) + own.prose(section))
}
#let own-front = sections.filter(each => each.kind == "front").map(own-pages).join()

#let contents = {
  set par(justify: false)
  let leader = box(width: 1fr, inset: (x: 0.4em), {
    line(length: 100%, stroke: (thickness: 0.9pt, cap: "round", dash: (0pt, 4pt)))
  })
  let aside(words) = sized(0.82 * design.text-size, words, fill: grey("faint"))
  let after-lessons = false
  for each in data.contents.map(labelled).filter(each => each.title != "") {
    let title = breakable(each.title)
    if each.kind == "chapter" {
      title = [#strong(title)#h(0.6em, weak: true)#box[#aside(each.holds) #h(0.2em) #stars(each.levels, size: 7.5pt)]]
    } else if each.topics != none {
      // Later lessons are listed by the names of their techniques.
      title = text(hyphenate: false, aside(each.topics.join("\u{a0}· ")))
    }
    // Lessons stand close above the chapter that needs them.
    let above = if not data.book { 0.55em } else if after-lessons { 0.65em } else { 1.4em }
    after-lessons = each.topics != none
    block(breakable: false, above: above, below: 0pt, {
      grid(columns: (1fr, 2.5em), align: (left, right + bottom), title + leader, str(each.page))
    })
  }
}

#let imprint = if data.imprint != () {
  set par(justify: false)
  v(1fr)
  sized(0.8 * design.text-size, breakable(data.imprint.join(linebreak())))
}

#let contents-title = title-of("contents", data.words.contents)

#let front(rules) = if data.book {
  page(design.title-page(t, data, board(rules.example.last().board, 22pt)))
  page(imprint)
  own-front
  to-right-page()
  page(footer: folio, {
    design.part-title(t, contents-title)
    contents
  })
  part(rules, teaching.rules(rules, 30pt))
} else {
  let side = if large { 0pt } else { calc.max(0pt, (data.page.width * 1pt - 440pt) / 2 - outer) }
  page(footer: folio, margin: (x: outer + side, top: outer + 8pt, bottom: outer + foot-room), {
    mark(rules.name)
    design.masthead(t, data)
    v(16pt)
    block(sticky: true, width: 100%, design.subheading(t, rules.title, none))
    teaching.rules(rules, if large { 28pt } else { 20pt })
    v(10pt)
    teaching.whole({
      block(sticky: true, width: 100%, design.subheading(t, contents-title, none))
      contents
    })
    imprint
  })
  own-front
}

// With `titled`, the first page has the section's title where the others have a running head.
#let grid-pages(section, what, titled) = for (at, sheet) in section.pages.enumerate() {
  if titled and at == 0 and not section.resumed {
    page(footer: folio, margin: margins(0pt), {
      mark(section.name)
      design.part-title(t, section.title)
      grids(sheet, what)
    })
  } else {
    // The page number comes from the draft, so Typst need not lay this page out twice.
    let title = if what == "answer" { sheet.head } else { data.title }
    let around = if not data.draft { (header: head(sheet.page, sheet.head, title), footer: foot(sheet.page)) }
    page(..around, {
      if at == 0 and what == "answer" { mark(section.name) }
      grids(sheet, what)
    })
  }
}

#for section in sections {
  if section.kind == "rules" {
    front(section)
  } else if section.kind == "lessons" {
    part(section, teaching.lessons(section))
  } else if section.kind == "chapter" {
    if data.book and not section.resumed {
      to-right-page()
      page(mark(section.name) + design.chapter-page(t, section))
    }
    grid-pages(section, "puzzle", section.titled and not data.book)
  } else if section.kind == "nudges" {
    if not section.resumed { to-right-page() }
    part(section, teaching.nudges(section))
  } else if section.kind == "answers" {
    if not section.resumed { to-right-page() }
    grid-pages(section, "answer", data.book)
  } else if section.kind == "back" {
    if section == sections.find(each => each.kind == "back") { to-right-page() }
    own-pages(section)
  }
}

#report
#if data.blank_end { page[] }
