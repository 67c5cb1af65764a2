// One picture that fills its page. `layers` are runs of shapes of one kind and colour, from the
// bottom up. Their lengths are in cells, and the page's corner is at `x` and `y`.

#let data = json(bytes(sys.inputs.data))
#let cell = data.cell * 1pt
#let at(x, y) = ((x - data.x) * cell, (y - data.y) * cell)

#set document(title: "Norinori", date: none)
#set page(width: data.width * cell, height: data.height * cell, margin: 0pt, fill: none)
#let fonts = (data.font, "DejaVu Sans", "Inter").filter(each => each != none)
#set text(font: fonts, top-edge: 0.72em, bottom-edge: "baseline", cjk-latin-spacing: none)

#for (kind, colour, items) in data.layers {
  let (red, green, blue, _) = rgb(colour).components()
  let paint = if red == green and green == blue { luma(green) } else { rgb(colour) }
  if kind == "Line" {
    let stroke = (paint: paint, thickness: items.first().at(4) * cell, cap: "square")
    place(curve(stroke: stroke, ..for (x1, y1, x2, y2, ..) in items {
      (curve.move(at(x1, y1)), curve.line(at(x2, y2)))
    }))
    continue
  }
  for (x, y, size, ..more) in items {
    let (dx, dy) = at(x, y)
    if kind == "Box" {
      place(dx: dx, dy: dy, rect(width: size * cell, height: more.first() * cell, fill: paint))
    } else if kind == "Disc" {
      place(dx: dx - size * cell, dy: dy - size * cell, circle(radius: size * cell, fill: paint))
    } else {
      let label = text(size: size * cell, fill: paint, more.first())
      context {
        let (width, height) = measure(label)
        place(dx: dx - width / 2, dy: dy - height / 2, box(width: width + 1pt, label))
      }
    }
  }
}
