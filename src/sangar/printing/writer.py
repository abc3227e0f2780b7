"""Writes text, lines and SVG into a PDF. Lengths are millimetres from a page's top left."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, tostring

from fpdf import FPDF
from fpdf.bidi import BidiParagraph
from fpdf.drawing import BoundingBox, ClippingPath, GraphicsContext, PaintBlendComposite
from fpdf.drawing_primitives import Point, Transform
from fpdf.enums import BlendMode, TextDirection
from fpdf.svg import SVGLimits, SVGObject, apply_svg_transform_to_user_space_gradients

from sangar.files.user_text import quoted
from sangar.i18n import Wording
from sangar.interfaces.printing import Layer, PaperSize, Picture

FAMILY = "liberation"
_SVG = "{http://www.w3.org/2000/svg}"


class _Form:
    """A drawing that is cut off at its view box, as in a browser."""

    def __init__(self, svg: SVGObject) -> None:
        assert svg.viewbox
        self.left, self.top, self.width, self.height = box = tuple(map(float, svg.viewbox))
        apply_svg_transform_to_user_space_gradients(svg.base_group)
        self.render, self.end_point = svg.base_group.render, Point(0, 0)
        drawing = GraphicsContext()
        drawing.clipping_path = ClippingPath()
        drawing.clipping_path.rectangle(*box)
        drawing.add_item(self, clone=False)
        # fpdf2 stores a composite as a form, once.
        self.composite = PaintBlendComposite(GraphicsContext(), drawing, BlendMode.NORMAL)

    def bounding_box(self, start: Point) -> tuple[BoundingBox, Point]:
        """Implements fpdf2's `Renderable`. A group would measure every path, which is slow."""
        right, bottom = self.left + self.width, self.top + self.height
        return BoundingBox(self.left, self.top, right, bottom), start


class SvgForms:
    """Draws SVG files as PDF forms, which are stored once and shown any number of times."""

    def __init__(
        self,
        pdf: FPDF,
        printable: Callable[[str], str],
        width_of: Callable[[str, float, bool], float],
    ) -> None:
        self._pdf = pdf
        self._printable = printable
        self._width_of = width_of
        self._forms: dict[str, _Form] = {}

    def put(self, layer: Layer) -> None:
        if layer.svg not in self._forms:
            # Our own drawings, whose size the scenario's limits bound.
            svg = SVGObject(self._adapted(layer.svg), svg_limits=SVGLimits(None, None))
            self._forms[layer.svg] = _Form(svg)
        form, placed = self._forms[layer.svg], GraphicsContext()
        across, down = layer.width / form.width, layer.height / form.height
        x, y = layer.x - form.left * across, layer.y - form.top * down
        placed.transform = Transform(across, 0, 0, down, x, y)
        placed.style.fill_color = placed.style.stroke_color = "#000000"
        placed.add_item(form.composite, clone=False)
        with self._pdf.drawing_context() as context:
            context.add_item(placed, clone=False)

    def _adapted(self, svg: str) -> str:
        """The same picture, without what fpdf2 ignores or refuses."""
        root = fromstring(svg)
        by_id = {f"#{node.get('id')}": node for node in root.iter()}
        for clip in root.iter(f"{_SVG}clipPath"):
            clip[:] = [_unnamed(by_id.get(child.get("href", ""), child)) for child in clip]
        for node in root.iter():
            if "font-family" in node.attrib:
                node.set("font-family", FAMILY)
            if node.get("d") == "":
                node.set("d", "M0 0")
        for text in list(root.iter(f"{_SVG}text")):
            text.text = self._printable(text.text or "")
            if "textLength" in text.attrib:
                self._squeeze(text)
        return tostring(root, "unicode")

    def _squeeze(self, text: Element) -> None:
        """Narrows text to its `textLength`, which only bold, centred text ever has."""
        natural = self._width_of(text.text or "", float(text.attrib["font-size"]), True)
        share = min(1, float(text.attrib.pop("textLength")) / (natural or 1))
        inner = Element(text.tag, text.attrib | {"x": "0"})
        inner.text, place = text.text, f"translate({text.get('x', 0)} 0) scale({share:.3f} 1)"
        text.clear()
        text.tag, text.attrib = f"{_SVG}g", {"transform": place}
        text.append(inner)


def _unnamed(node: Element) -> Element:
    copy = deepcopy(node)
    copy.attrib.pop("id", None)
    return copy


SIZES: dict[PaperSize, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
FONTS = Path(__file__).parent / "fonts"

MARGIN = 11
"""Wide enough for a cut mark to fall where a printer can reach."""
FOOT = 15
RULER = 100
INK, SOFT, ACCENT = "#211a12", "#5c533d", "#8f2f1e"
CREATOR = "Sangar"
MOST_NAMED, LONGEST_NAMED = 10, 30
"""Limits on the number and length of the unprintable words that a notice names."""

_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


class Printed(NamedTuple):
    content: bytes
    notice: str
    """Names the text that could not be printed, if there is any."""


class PdfWriter:
    def __init__(self, title: str, paper: PaperSize, words: Wording) -> None:
        self.words = words
        self.upright = SIZES[paper]
        self.pdf = pdf = FPDF(format=self.upright)
        pdf.add_font(FAMILY, "", FONTS / "LiberationSans-Regular.ttf")
        pdf.add_font(FAMILY, "B", FONTS / "LiberationSans-Bold.ttf")
        pdf.alias_nb_pages("")  # or "{nb}" in a name would become a number
        pdf.set_auto_page_break(False)
        pdf.set_lang(words.language)
        pdf.set_creator(CREATOR)
        self._unprintable: dict[str, None] = {}
        self.title = self.printable(title)
        pdf.set_title(self.title)
        self._svgs = SvgForms(pdf, lambda text: left_to_right(self.printable(text)), self.width_of)

    @cached_property
    def _widths(self) -> dict[bool, dict[int, float]]:
        """Letter widths by boldness and code point, in thousandths of the type's size."""
        return {
            "B" in key: {code: font.cw[code] for code in font.cmap}  # type: ignore[union-attr,index]
            for key, font in self.pdf.fonts.items()
        }

    def printable(self, text: str) -> str:
        """A character that the font lacks becomes a question mark, unless it has no shape."""
        known = self._widths[False]

        def shown(letter: str) -> str:
            if letter.isspace() and letter != "\N{NO-BREAK SPACE}":
                return " "
            if unicodedata.category(letter) in ("Cc", "Cf", "Mn"):
                return ""
            return letter if ord(letter) in known else "?"

        def is_lost(letter: str) -> bool:
            return bool(unicodedata.combining(letter)) or shown(letter) == "?" != letter

        text = unicodedata.normalize("NFC", text)
        for word in () if text.isascii() else text.split():
            if any(map(is_lost, word)):
                self._unprintable[word] = None
        return "".join(map(shown, text))

    def width_of(self, text: str, size: float, bold: bool = False) -> float:
        """The width of printable text, in the units of `size`."""
        widths = self._widths[bold]
        return sum(widths.get(ord(letter), 0) for letter in text) * size / 1000

    def add(self, what: str, reader: str = "", *, sideways: bool = False) -> None:
        """Starts a page, with a footer that says what it belongs to and who may read it."""
        pdf = self.pdf
        pdf.add_page(orientation="L" if sideways else "P")
        names = (*filter(None, [self.printable(reader)]), self.printable(what), self.title)
        baseline, foot = pdf.h - 7, " · ".join(dict.fromkeys(names))
        while self.width_of(foot, 2.5) > pdf.w - 2 * MARGIN - 30:
            foot = foot[:-2] + "…"
        self.write(foot, MARGIN, baseline, 2.5, colour=SOFT)
        self.write(f"Sangar · {pdf.page}", pdf.w - MARGIN, baseline, 2.5, colour=SOFT, anchor=1)

    def write(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        *,
        bold: bool = False,
        colour: str = INK,
        anchor: float = 0,
    ) -> None:
        """`anchor` is the share of the text that lies left of `x`."""
        if text := self.printable(text):
            self.pdf.set_font(FAMILY, "B" if bold else "", size * self.pdf.k)
            self.pdf.set_text_color(colour)
            left = x - anchor * self.width_of(text, size, bold)
            self.pdf.text(left, baseline, left_to_right(text))

    def line(
        self, x: float, y: float, across: float, down: float, colour: str = INK, width: float = 0.15
    ) -> None:
        self.pdf.set_draw_color(colour)
        self.pdf.set_line_width(width)
        self.pdf.line(x, y, x + across, y + down)

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.pdf.set_fill_color(colour)
        self.pdf.rect(x, y, width, height, "F")

    def draw_layer(self, layer: Layer) -> None:
        self._svgs.put(layer)

    def draw(self, picture: Picture, x: float, y: float, scale: float = 1) -> None:
        for svg, width, height, left, top in picture.layers:
            self.draw_layer(
                Layer(svg, width * scale, height * scale, x + left * scale, y + top * scale)
            )

    def ruler(self) -> None:
        """Draws a ruler above the footer, to check that the printer has not scaled the page."""
        y = self.pdf.h - 11
        self.line(MARGIN, y, RULER, 0)
        for along in range(0, RULER + 1, 5):
            self.line(MARGIN + along, y, 0, -1 if along % 10 else -2)
        self.write(self.words("print.ruler", length=RULER), MARGIN + RULER + 3, y, 2.5)

    def finish(self) -> Printed:
        lost = [quoted(word[:LONGEST_NAMED]) for word in self._unprintable]
        named = ", ".join(lost[:MOST_NAMED]) + ("…" if len(lost) > MOST_NAMED else "")
        notice = self.words("print.unprintable", text=named) if lost else ""
        return Printed(bytes(self.pdf.output()), notice)


def left_to_right(line: str) -> str:
    """A line's letters in visual order. A line that is mostly Hebrew starts at the right."""
    kinds = Counter(() if line.isascii() else map(unicodedata.bidirectional, line))
    if not kinds["R"]:
        return line
    direction = TextDirection.RTL if kinds["R"] > kinds["L"] else TextDirection.LTR
    return "".join(
        letter.character.translate(_MIRRORED) if letter.embedding_level % 2 else letter.character
        for letter in BidiParagraph(line, direction).get_reordered_characters()
    )
