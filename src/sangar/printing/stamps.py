"""SVG files as PDF forms, which are stored once and shown any number of times.

fpdf2 converts the SVG. It has no public way to reuse the result, so this module alone reaches into
its catalogue of resources.
"""

from collections.abc import Callable
from copy import deepcopy
from xml.etree.ElementTree import Element, fromstring, tostring

from fpdf import FPDF
from fpdf.drawing import BlendGroup, GraphicsStyle
from fpdf.enums import PathPaintRule
from fpdf.svg import SVGLimits, SVGObject, apply_svg_transform_to_user_space_gradients

from sangar.protocols.paper import Layer

FAMILY = "liberation"
_SVG = "{http://www.w3.org/2000/svg}"


class _Form(BlendGroup):
    """It is cut off at its view box, as in a browser."""

    def __init__(self, svg: SVGObject) -> None:
        style = GraphicsStyle()
        style.allow_transparency, style.paint_rule = True, PathPaintRule.AUTO
        style.stroke_dash_pattern, style.stroke_dash_phase = None, 0
        apply_svg_transform_to_user_space_gradients(svg.base_group)
        super().__init__(svg.base_group, style)
        assert svg.viewbox
        self.left, self.top, self.width, self.height = map(float, svg.viewbox)

    def get_bounding_box(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.left + self.width, self.top + self.height


class Stamps:
    def __init__(
        self,
        pdf: FPDF,
        printable: Callable[[str], str],
        width_of: Callable[[str, float, bool], float],
    ) -> None:
        self._pdf = pdf
        self._printable = printable
        self._width_of = width_of
        self._forms: dict[str, tuple[int, _Form]] = {}

    def put(self, layer: Layer) -> None:
        pdf, resources = self._pdf, self._pdf._resource_catalog
        if layer.svg not in self._forms:
            # Our own drawings, whose size the scenario's limits bound.
            form = _Form(SVGObject(self._adapted(layer.svg), svg_limits=SVGLimits(None, None)))
            self._forms[layer.svg] = resources.register_blend_form(form), form
            for kind, name in form.resources:  # fpdf2 writes out only what some page uses
                resources.resources_per_page[pdf.page, kind].add(
                    int(name) if name.isdigit() and kind.name != "PATTERN" else name
                )
        index, form = self._forms[layer.svg]
        across, down = layer.width / form.width, layer.height / form.height
        x, y = layer.x - form.left * across, pdf.h - layer.y + form.top * down
        matrix = " ".join(f"{value * pdf.k:.6f}" for value in (across, 0, 0, -down, x, y))
        shown = f"q 0 g 0 G {matrix} cm /I{index} Do Q"
        resources.index_stream_resources(shown, pdf.page)
        pdf._out(shown)
        pdf._set_min_pdf_version("1.4")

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
        """Only bold, centred text is ever given a length."""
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
