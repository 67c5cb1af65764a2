"""A user's own pages for a book, read from Markdown or PDF. `own.typ` describes their data."""

import hashlib
import io
import logging
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from PIL import Image, ImageOps

from norigen.core.errors import InputError, excerpt, naming
from norigen.core.limits import MAX_ELEMENTS, MAX_PAGES, TooLong
from norigen.draw.own_picture import decode_picture
from norigen.storage.files import read_bytes, read_small

Node = dict[str, Any]

MARKDOWN_KINDS = (".md", ".markdown", ".txt")
DEEPEST = 20  # the deepest nesting of lists, quotes and emphasis
USUAL_DPI = 150  # assumed for a picture that states no resolution

_MARKDOWN = MarkdownIt("js-default")  # CommonMark with tables, in which HTML is text
logging.getLogger("pypdf").addHandler(logging.NullHandler())  # hide its notes on repaired files


class OwnPages(NamedTuple):
    path: Path
    data: Node
    files: dict[str, bytes]  # by the names that `data` gives them
    words: str = ""  # all the text, to check that the font has its characters
    sizes: tuple[tuple[float, float], ...] = ()  # of a PDF's pages, in points
    annotated: bool = False  # whether a PDF has comments or form fields, which are not printed


def _kept(files: dict[str, bytes], content: bytes, suffix: str) -> str:
    files[name := f"own/{hashlib.sha256(content).hexdigest()[:16]}{suffix}"] = content
    return name


def _picture(path: Path, files: dict[str, bytes]) -> Node:
    """Store a picture upright, in greys and on white: an interior has no colour or transparency."""
    picture = decode_picture(read_bytes(path))
    try:
        ImageOps.exif_transpose(picture, in_place=True)
        dpi = float(picture.info.get("dpi", (0,))[0])
        if picture.mode.startswith("I"):  # 16 bits
            picture = picture.point(lambda value: value / 257)
        if picture.has_transparency_data:
            flat = Image.new("L", picture.size, 255)
            flat.paste(seen := picture.convert("RGBA"), mask=seen)
        else:  # this takes half the memory, which counts for a large photograph
            flat = picture.convert("L")
        flat.info.clear()  # a colour profile no longer fits
    except Exception:  # Pillow's decoders raise many kinds of error
        raise InputError("it is damaged, or is no PNG, JPEG, GIF or WebP picture") from None
    flat.save(stream := io.BytesIO(), "PNG")
    width, height = (72 * side / (dpi if dpi > 1 else USUAL_DPI) for side in flat.size)
    return {"file": _kept(files, stream.getvalue(), ".png"), "width": width, "height": height}


def _words(node: Node) -> str:
    between = " " * (node["kind"] == "hardbreak")
    return str(node.get("text", between)) + "".join(map(_words, node["children"]))


def _node(source: SyntaxTreeNode, folder: Path, files: dict[str, bytes], depth: int = 0) -> Node:
    if depth > DEEPEST:
        raise InputError("its lists, quotes or emphasis are nested too deeply to print")
    kind, inner = source.type, () if source.type == "image" else source.children
    node: Node = {"kind": kind, "children": [_node(c, folder, files, depth + 1) for c in inner]}
    if kind in ("text", "code_inline"):
        node["text"] = source.content
    elif kind in ("fence", "code_block"):
        node |= {"kind": "code_block", "text": source.content.rstrip("\n").expandtabs(4)}
    elif kind == "softbreak":
        node |= {"kind": "text", "text": " "}
    elif kind == "heading":
        node["level"] = int(source.tag[1])
    elif kind == "ordered_list":
        node["start"] = int(source.attrs.get("start", 1))
    elif kind in ("th", "td"):
        node["align"] = str(source.attrs.get("style", "left")).removeprefix("text-align:")
    elif kind == "link":  # paper cannot be clicked, so an address on the web is spelt out
        address = _MARKDOWN.normalizeLinkText(str(source.attrs["href"]))
        if ":" in address and address.partition(":")[2].strip("/") not in _words(node):
            node["children"].append({"kind": "text", "text": f" ({address})", "children": []})
    elif kind == "image":
        with naming(f"the picture {excerpt(name := unquote(str(source.attrs['src'])), 80)}"):
            if "://" in name or name.startswith("data:"):
                raise InputError("save it beside this file, and give its name")
            node |= _picture(folder / name.replace("\\", "/"), files)
    return node


def _count_elements(tokens: list[Token]) -> int:
    """Count the elements that cost Typst memory: all but plain text and closing tags."""
    every = [*tokens, *(child for token in tokens for child in token.children or ())]
    return sum(t.nesting >= 0 and t.type not in ("inline", "text", "softbreak") for t in every)


def _markdown(path: Path) -> OwnPages:
    if _count_elements(tokens := _MARKDOWN.parse(read_small(path))) > MAX_ELEMENTS:
        raise TooLong("this file", f"{MAX_ELEMENTS:,} paragraphs, table cells and other elements")
    files: dict[str, bytes] = {}
    tree = _node(SyntaxTreeNode(tokens), path.parent, files)
    if not (blocks := tree["children"]):
        raise InputError("it is empty")
    title = next((_words(each) for each in blocks if each["kind"] == "heading"), "")
    data = {"title": " ".join(title.split()), "blocks": blocks, "pdf": None}
    return OwnPages(path, data, files, _words(tree))


def _pdf(path: Path) -> OwnPages:
    """Read a PDF and write it out again, so that any damage is found before typesetting."""
    from pypdf import PdfReader, PdfWriter, errors

    content, writer, sizes, annotated = read_bytes(path), PdfWriter(), [], False
    try:
        if (reader := PdfReader(io.BytesIO(content))).is_encrypted:
            raise errors.FileNotDecryptedError
        if len(reader.pages) > MAX_PAGES:
            raise TooLong("this PDF", f"{MAX_PAGES:,} pages")
        for page in reader.pages:
            page.get_contents()
            notes = (each.get_object() for each in page.annotations or ())
            annotated |= any(each.get("/Subtype") != "/Link" for each in notes)
            size = abs(float(page.cropbox.width)), abs(float(page.cropbox.height))
            sizes.append((size[1], size[0]) if page.rotation % 180 else size)
            writer.add_page(page, excluded_keys=["/Annots"])
        writer.pdf_header = "%PDF-1.7"  # Typst places no later version
        writer.write(stream := io.BytesIO())
    except TooLong:
        raise
    except (errors.FileNotDecryptedError, errors.DependencyError):
        raise InputError("this PDF is encrypted; save a copy without a password") from None
    except Exception:  # pypdf raises many kinds of error
        raise InputError("it is damaged, or is no PDF; export it again") from None
    if not sizes:
        raise InputError("this PDF has no pages")
    files: dict[str, bytes] = {}
    pdf = {"file": _kept(files, stream.getvalue(), ".pdf"), "pages": len(sizes)}
    return OwnPages(path, {"title": "", "blocks": [], "pdf": pdf}, files, "", (*sizes,), annotated)


def read_pages(path: Path) -> OwnPages:
    with naming(path):
        if path.suffix.lower() not in (".pdf", *MARKDOWN_KINDS):
            raise InputError("your own pages must be a PDF (.pdf) or Markdown (.md)")
        return _pdf(path) if path.suffix.lower() == ".pdf" else _markdown(path)
