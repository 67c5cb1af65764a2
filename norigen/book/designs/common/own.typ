// The user's own pages: a section whose `kind` is "front" or "back".
//
// title    a Markdown file's first heading, or ""
// pdf      none, or the `file` to place and the number of its `pages`
// blocks   a Markdown file's nodes. Each has `children` and a `kind`:
//            heading (with `level`), paragraph, blockquote, hr, bullet_list,
//            ordered_list (with `start`), list_item, table, thead, tbody, tr,
//            th and td (with `align`), inline, em, strong, s, link, hardbreak,
//            text, code_inline and code_block (with `text`),
//            footnote_ref (with `number`, and the blocks of its `note` where it is first
//            mentioned; its children are the note in brackets, for a design without footnotes),
//            image (with `file`, and `width` and `height` in points)

#import "tools.typ": *

#let rule = design.weights.line + grey("line")
#let code(words, ..more) = {
  show raw: set text(font: fonts("DejaVu Sans Mono"), size: calc.max(0.85 * design.text-size, least-size))
  show regex("\S{20}"): run => run + box() // a long word may break after every 20 characters
  raw(words, ..more)
}

// A picture at its own size, or scaled down to fit the page.
#let picture(node) = box(layout(room => {
  let most = data.page.height - 2 * data.page.outer - 70
  let scale = calc.min(1pt, room.width / node.width, most / node.height * 1pt)
  image(node.file, width: node.width * scale)
}))

#let plain(node) = node.at("text", default: "") + node.children.map(plain).sum(default: "")

// Each word of a node, styled as it will be printed. A table's column must hold the widest.
#let words-of(node) = {
  let words = node.at("text", default: "").split(regex("[ \p{scx=Han}\p{scx=Hira}\p{scx=Kana}]"))
  if node.kind == "code_inline" { words.map(code) }
  else if node.kind == "text" { words.map(word => if word.clusters().len() < 34 { word } else { "mmmmmm" }) }
  else if node.kind == "image" { (box(width: calc.min(node.width, 30) * 1pt),) }
  else if node.kind == "footnote_ref" { () }
  else { node.children.map(words-of).flatten().map(if node.kind in ("strong", "th") { strong } else { word => word }) }
}

// A table in the largest type at which every word fits its column.
#let fitted-table(rows, shown) = layout(room => {
  set par(justify: false)
  set text(hyphenate: false)
  let (usual, inset) = (text.size, 0.4)
  let columns = array.zip(..rows)
  let widths(parts) = columns.map(cells => {
    measure(stack(..cells.map(parts).flatten().map(box))).width + 2.2 * inset * usual
  })
  let least = widths(words-of)
  let scale = calc.min(1, room.width / least.sum())
  if scale * usual < least-size {
    let name = rows.first().map(plain).join(" | ")
    refuse("the table \"" + name + "\" is too wide for the page; give it fewer columns")
  }
  // The spare width goes to the columns whose cells would otherwise wrap.
  let wanted = widths(shown).zip(least).map(((most, least)) => calc.max(0pt, most - least))
  let share = calc.min(1, (room.width - scale * least.sum()) / calc.max(1pt, wanted.sum()))
  let cells = rows.map(row => row.map(cell => table.cell(
    align: (left: left, center: center, right: right).at(cell.align), shown(cell),
  )))
  set text(size: scale * usual)
  table(
    columns: least.zip(wanted).map(((least, more)) => scale * least + share * more),
    inset: inset * 1em, stroke: (x: none, y: rule),
    table.header(..cells.first()), ..cells.slice(1).flatten(),
  )
})

#let shown(node) = {
  let kind = node.kind
  if kind == "table" {
    return fitted-table(node.children.map(part => part.children).flatten().map(row => row.children), shown)
  }
  if kind == "footnote_ref" {
    let number = str(node.number)
    if node.note == () { return super(number) }
    let blocks = node.note.map(each => if each.kind == "paragraph" { each.children.first() } else { each })
    return footnote(numbering: _ => number, [ ] + blocks.map(shown).join(parbreak()))
  }
  let parts = node.children.map(shown)
  let body = parts.sum(default: [])
  if kind == "text" { text(node.text) }
  else if kind == "em" { emph(body) }
  else if kind in ("strong", "th") { strong(body) }
  else if kind == "s" { strike(stroke: design.weights.line, body) }
  else if kind == "link" { text(hyphenate: false, body) }
  else if kind == "hardbreak" { linebreak() }
  else if kind == "code_inline" { code(node.text) }
  else if kind == "code_block" { pad(left: 1em, code(node.text, block: true)) }
  else if kind == "image" { picture(node) }
  else if kind == "hr" { block(width: 100%, inset: (y: 0.6em), align(center, line(length: 30%, stroke: rule))) }
  else if kind == "blockquote" { block(stroke: (left: rule), inset: (left: 1em, y: 0.2em), outset: (left: -1pt), body) }
  else if kind == "bullet_list" { list(spacing: 0.55em, ..parts) }
  else if kind == "ordered_list" { enum(spacing: 0.55em, start: node.start, ..parts) }
  else if kind == "heading" {
    block(sticky: true, width: 100%, above: 1.5em, if node.level > 2 { strong(body) } else {
      design.subheading(t, body, none)
    })
  } else if kind == "paragraph" {
    let alone = node.children.first().children.all(each => each.kind == "image")
    if alone { align(center, block(body)) } else { par(body) }
  } else { body }
}

// A heading at the very top is set as the title of a part.
#let prose(section) = {
  let blocks = section.blocks
  if blocks.first().kind == "heading" and section.title != "" {
    design.part-title(t, section.title)
    blocks = blocks.slice(1)
  }
  breakable(blocks.map(shown).sum(default: []))
}

#let placed(section) = for number in range(1, section.pdf.pages + 1) {
  page(margin: 0pt, {
    if number == 1 { mark(section.name) }
    image(section.pdf.file, page: number, width: 100%, height: 100%, fit: "contain")
  })
}
