"""A user's own pages for a book, read from Markdown or PDF. `own.typ` describes their data."""

import hashlib
import io
import logging
import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.common.normalize_url import normalizeLinkText
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Element
from mdit_py_plugins.footnote import footnote_plugin
from PIL import ExifTags

from norigen.book.typeset import Data, Design
from norigen.core.errors import InputError, excerpt, naming
from norigen.core.job import Warn
from norigen.core.limits import MAX_ELEMENTS, MAX_PAGES, TooLong
from norigen.core.paper import MM
from norigen.draw.own_picture import decode_picture, on_white
from norigen.storage.files import read_bytes, read_small

if TYPE_CHECKING:
    from pypdf import PageObject

Size = tuple[float, float]  # in points

DEEPEST = 20  # the deepest nesting of lists, quotes and emphasis
USUAL_DPI = 150  # assumed for a picture that states no resolution

# Opening and closing double quotes, then single ones. Other languages take the English quotes.
QUOTES = {
    **dict.fromkeys(("de", "cs", "sk", "sl", "bg"), "„“‚‘"),
    **dict.fromkeys(("es", "it", "pt", "ca", "el"), "«»“”"),
    **dict.fromkeys(("ru", "uk"), "«»„“"),
    **dict.fromkeys(("pl", "hu", "ro"), "„”«»"),
    **dict.fromkeys(("sv", "fi"), "””’’"),
    "fr": ("«\u00a0", "\u00a0»", "“", "”"),
    "ja": "「」『』",
}
# Front matter must begin with a key, or the text between two rules would be taken for it.
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?:#.*\n|\n)*[\w-]+ *[:=].*\n(?:.*\n)*?(?:\1|\.\.\.) *$", re.MULTILINE
)
_PICTURE_SOURCE = re.compile(r"(?<!\\)!\[(?:\[|[^][]*\][(\[])")
# A layer that is off on screen or in print, or content that shows only while a layer is off.
_HIDDEN_CONTENT = re.compile(rb"/(?:View|Print)State /OFF|/P /A(?:ll|ny)Off|/VE \[")
_PLAIN = ("inline", "text", "softbreak")
_HIDDEN_FLAG = 2  # the bit of an annotation's flags that hides it on screen and in print
_FLATTEN = "print it to a new PDF from your viewer, and give that file"

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # hide its notes on repaired files


def _stored(content: bytes, suffix: str, design: Design) -> str:
    return design.add(f"own/{hashlib.sha256(content).hexdigest()[:16]}{suffix}", content)


def _picture(path: Path, design: Design) -> Data:
    """Store a picture in greys and on white, as an interior has no colour or transparency."""
    picture = decode_picture(read_bytes(path))
    flat, dpi = on_white(picture, "L"), float(picture.info.get("dpi", (0,))[0])
    stated = picture.info.get("jfif_unit") or ExifTags.Base.XResolution in picture.getexif()
    if picture.format in ("JPEG", "MPO") and not stated:
        dpi = USUAL_DPI  # Pillow reports 72 for such a file if it has any EXIF data
    flat.save(stream := io.BytesIO(), "PNG")
    width, height = (72 * side / (dpi if dpi > 1 else USUAL_DPI) for side in flat.size)
    return {"file": _stored(stream.getvalue(), ".png", design), "width": width, "height": height}


def _words(node: Data) -> str:
    between = " " * (node["kind"] == "hardbreak")
    return str(node.get("text", between)) + "".join(map(_words, node["children"]))


def _text(words: str) -> Data:
    return {"kind": "text", "text": words, "children": []}


def _node(source: Element, above: list[Element], folder: Path, design: Design) -> Data:
    """The data of one element. `above` has the elements that it is in, from the root down."""
    if len(above) > DEEPEST:
        raise InputError("its lists, quotes or emphasis are nested too deeply to print")
    kind, inner = source.type, () if source.type == "image" else source.children
    if kind == "footnote_ref" and not source.meta.get("subId"):  # the first mention of a note
        inner = above[0].children[-1].children[source.meta["id"]].children
    printed = (each for each in inner if each.type not in ("footnote_block", "footnote_anchor"))
    children = [_node(each, [*above, source], folder, design) for each in printed]
    node: Data = {"kind": kind, "children": children}
    if kind in ("text", "code_inline"):
        node["text"] = source.content
    elif kind in ("fence", "code_block"):
        node |= {"kind": "code_block", "text": source.content.rstrip("\n").expandtabs(4)}
    elif kind == "softbreak":
        node |= {"kind": "text", "text": " "}
    elif kind == "footnote_ref":
        bracketed = [_text(f" ({' '.join(map(_words, children))})")] if children else []
        node |= {"number": source.meta["id"] + 1, "note": children, "children": bracketed}
    elif kind == "heading":
        node["level"] = int(source.tag[1])
    elif kind == "ordered_list":
        node["start"] = int(source.attrs.get("start", 1))
    elif kind in ("th", "td"):
        node["align"] = str(source.attrs.get("style", "left")).removeprefix("text-align:")
    elif kind == "link":  # paper cannot be clicked, so an address on the web is spelt out
        address = normalizeLinkText(str(source.attrs["href"]))
        if ":" in address and address.partition(":")[2].strip("/") not in _words(node):
            children.append(_text(f" ({address})"))
    elif kind == "image":
        with naming(f"the picture {excerpt(name := unquote(str(source.attrs['src'])), 80)}"):
            if "://" in name or name.startswith("data:"):
                raise InputError("save it beside this file, and give its name")
            node |= _picture(folder / name.replace("\\", "/"), design)
    return node


def _skip_comment(state: StateInline, _silent: bool) -> bool:
    if not state.src.startswith("<!--", state.pos):
        return False
    if (end := state.src.find("-->", state.pos, state.posMax)) >= 0:
        state.pos = end + len("-->")
    return end >= 0


def _comment_lines(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """Keep a comment's lines together, even across empty lines, for `_skip_comment` to drop."""
    opens = state.src.startswith("<!--", state.bMarks[line] + state.tShift[line])
    if (found := opens and html_block(state, line, last, silent)) and not silent:
        state.tokens[-1].type = "inline"
    return found


def _parse(source: str, language: str) -> list[Token]:
    """Parse CommonMark with tables and footnotes. Any HTML other than a comment is text."""
    options = {"html": True, "typographer": True, "quotes": QUOTES.get(language, "“”‘’")}
    parser = MarkdownIt("js-default", options).disable("replacements").use(footnote_plugin)
    parser.block.ruler.at("html_block", _comment_lines, {"alt": ["paragraph", "blockquote"]})
    parser.inline.ruler.at("html_inline", _skip_comment)
    # Empty lines take the place of front matter, so that messages give the right line numbers.
    source = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), source)
    found: dict[str, Any] = {}
    tokens = parser.parse(source, found)
    for label, number in found.get("footnotes", {}).get("refs", {}).items():
        if number < 0:
            raise InputError(f"nothing refers to the footnote [^{label[1:]}]; use it or delete it")
        if len(re.findall(rf"^ ?\[\^{re.escape(label[1:])}\]:", source, re.MULTILINE)) > 1:
            raise InputError(f"two footnotes are called [^{label[1:]}]; rename one of them")
    for token in tokens:
        words = "".join(each.content for each in token.children or () if each.type == "text")
        if _PICTURE_SOURCE.search(words) and (picture := _PICTURE_SOURCE.search(token.content)):
            line = (token.map or [0])[0] + token.content.count("\n", 0, picture.start()) + 1
            raise InputError(
                f"line {line}: this picture cannot be read; write it as ![](map.png), or as"
                " ![](<my map.png>) if its name has spaces"
            )
    return tokens


def _markdown(path: Path, design: Design) -> Data:
    tokens = _parse(read_small(path), re.split("[_@]", design.data["lang"])[0])
    # Every element costs Typst memory, but for plain text.
    every = [*tokens, *(child for token in tokens for child in token.children or ())]
    if sum(t.nesting >= 0 and t.type not in _PLAIN for t in every) > MAX_ELEMENTS:
        raise TooLong("this file", f"{MAX_ELEMENTS:,} paragraphs, table cells and other elements")
    tree = _node(Element(tokens), [], path.parent, design)
    design.typeface.settable(_words(tree))
    # A comment on lines of its own leaves an inline node with nothing but white space.
    blocks = [each for each in tree["children"] if each["kind"] != "inline" or _words(each).strip()]
    if not blocks:
        raise InputError("it is empty")
    title = next((_words(each) for each in blocks if each["kind"] == "heading"), "")
    return {"title": " ".join(title.split()), "blocks": blocks, "pdf": None}


def _refuse_annotations(page: "PageObject", number: int) -> None:
    """Typst drops annotations, which would lose a form's entries or uncover hidden text."""
    for note in (each.get_object() for each in page.annotations or ()):
        kind = str(note.get("/Subtype")).lstrip("/")
        if kind not in ("Link", "Popup") and not int(note.get("/F", 0)) & _HIDDEN_FLAG:
            what = "a form field" if kind == "Widget" else f"a comment or drawing ({excerpt(kind)})"
            raise InputError(
                f"page {number} has {what}, and such an annotation cannot be printed; {_FLATTEN}"
            )


def _trim(page: "PageObject") -> Size:
    """Crop a page to the part that is inside all of its boxes, and return that part's size."""
    from pypdf.generic import RectangleObject

    boxes = page.mediabox, page.cropbox, page.trimbox
    left, bottom = (max(min(box[axis], box[axis + 2]) for box in boxes) for axis in (0, 1))
    right, top = (min(max(box[axis], box[axis + 2]) for box in boxes) for axis in (0, 1))
    if left >= right or bottom >= top:
        raise InputError("a page is cropped to nothing; export it again")
    page.mediabox = page.cropbox = RectangleObject((left, bottom, right, top))
    width, height = (float(side * page.user_unit) for side in (right - left, top - bottom))
    return (height, width) if page.rotation % 180 else (width, height)


def _pdf(path: Path) -> tuple[bytes, list[Size]]:
    """Read a PDF and write it out again, so that any damage is found before typesetting."""
    from pypdf import PdfReader, PdfWriter, errors

    content, writer, sizes = read_bytes(path), PdfWriter(), []
    try:
        if (reader := PdfReader(io.BytesIO(content))).is_encrypted:
            raise errors.FileNotDecryptedError
        if len(reader.pages) > MAX_PAGES:
            raise TooLong("this PDF", f"{MAX_PAGES:,} pages")
        for number, page in enumerate(reader.pages, 1):
            page.get_contents()
            _refuse_annotations(page, number)
            sizes.append(_trim(page))
            writer.add_page(page, excluded_keys=["/Annots"])
        writer.pdf_header = "%PDF-1.7"  # Typst places no later version
        writer.write(stream := io.BytesIO())
        root: Any = reader.root_object
        layers = root["/OCProperties"]["/D"] if "/OCProperties" in root else {}
        off = ("/OFF" in layers and layers["/OFF"]) or layers.get("/BaseState") == "/OFF"
        if off or _HIDDEN_CONTENT.search(stream.getvalue()):  # Typst prints every layer
            raise InputError(f"this PDF has hidden layers, which would be printed; {_FLATTEN}")
    except InputError:
        raise
    except (errors.FileNotDecryptedError, errors.DependencyError):
        raise InputError("this PDF is encrypted; save a copy without a password") from None
    except Exception:  # pypdf raises many kinds of error
        raise InputError("it is damaged, or is no PDF; export it again") from None
    if not sizes:
        raise InputError("this PDF has no pages")
    return stream.getvalue(), sizes


def read_pages(path: Path, design: Design, page: Size, warn: Warn) -> Data:
    """Read one file for a book whose pages have the size `page`. The design gets its pictures."""
    with naming(path):
        if path.suffix.lower() in (".md", ".markdown", ".txt"):
            return _markdown(path, design)
        if path.suffix.lower() != ".pdf":
            raise InputError("your own pages must be a PDF (.pdf) or Markdown (.md)")
        content, sizes = _pdf(path)
    if other := [size for size in sizes if math.dist(size, page) > MM]:
        given, wanted = (f"{w / MM:.0f}x{h / MM:.0f} mm" for w, h in (other[0], page))
        warn(f"{path}: a page of {given} is scaled to fit {wanted}")
    pdf = {"file": _stored(content, ".pdf", design), "pages": len(sizes)}
    return {"title": "", "blocks": [], "pdf": pdf}
