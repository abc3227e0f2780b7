"""A PDF in the making. Lengths are millimetres from a page's top left corner."""

import unicodedata
from functools import cached_property
from pathlib import Path

from fpdf import FPDF

from sangar.printing.stamps import FAMILY, Stamps
from sangar.protocols.paper import Layer, PaperSize, Picture
from sangar.wording import Wording

SIZES: dict[PaperSize, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
FONTS = Path(__file__).parent / "fonts"

MARGIN = 11
"""Wide enough for a cut mark to fall where a printer can reach."""
FOOT = 15
RULER = 100
INK, SOFT, ACCENT = "#211a12", "#5c533d", "#8f2f1e"


class Pages:
    def __init__(self, title: str, paper: PaperSize, words: Wording) -> None:
        self.words = words
        self.upright = SIZES[paper]
        self.pdf = pdf = FPDF(format=self.upright)
        pdf.add_font(FAMILY, "", FONTS / "LiberationSans-Regular.ttf")
        pdf.add_font(FAMILY, "B", FONTS / "LiberationSans-Bold.ttf")
        pdf.alias_nb_pages("")  # or "{nb}" in a name would become a number
        pdf.set_auto_page_break(False)
        pdf.set_lang(words.language)
        self.title = self.printable(title)
        pdf.set_title(self.title)
        self._stamps = Stamps(pdf, self.printable, self.width_of)

    @cached_property
    def _widths(self) -> dict[bool, dict[int, float]]:
        """Plain and bold, by code point, in thousandths of the type's size."""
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

        return "".join(map(shown, unicodedata.normalize("NFC", text)))

    def width_of(self, text: str, size: float, bold: bool = False) -> float:
        """Of printable text, in the units of `size`."""
        widths = self._widths[bold]
        return sum(widths.get(ord(letter), 0) for letter in text) * size / 1000

    def add(self, what: str, *, sideways: bool = False) -> None:
        """Start a page, with a foot that says what it belongs to."""
        pdf = self.pdf
        pdf.add_page(orientation="L" if sideways else "P")
        baseline, foot = pdf.h - 7, " · ".join(dict.fromkeys((self.printable(what), self.title)))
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
            self.pdf.text(x - anchor * self.width_of(text, size, bold), baseline, text)

    def line(
        self, x: float, y: float, across: float, down: float, colour: str = INK, width: float = 0.15
    ) -> None:
        self.pdf.set_draw_color(colour)
        self.pdf.set_line_width(width)
        self.pdf.line(x, y, x + across, y + down)

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.pdf.set_fill_color(colour)
        self.pdf.rect(x, y, width, height, "F")

    def stamp(self, layer: Layer) -> None:
        self._stamps.put(layer)

    def draw(self, picture: Picture, x: float, y: float, scale: float = 1) -> None:
        for svg, width, height, left, top in picture.layers:
            self.stamp(Layer(svg, width * scale, height * scale, x + left * scale, y + top * scale))

    def ruler(self) -> None:
        """Above the foot, to check that the printer has not scaled the page."""
        y = self.pdf.h - 11
        self.line(MARGIN, y, RULER, 0)
        for along in range(0, RULER + 1, 5):
            self.line(MARGIN + along, y, 0, -1 if along % 10 else -2)
        self.write(self.words("print.ruler", length=RULER), MARGIN + RULER + 3, y, 2.5)

    def content(self) -> bytes:
        return bytes(self.pdf.output())
