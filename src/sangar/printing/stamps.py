"""SVG files as PDF forms, which are stored once and shown any number of times."""

from collections.abc import Callable
from copy import deepcopy
from xml.etree.ElementTree import Element, fromstring, tostring

from fpdf import FPDF
from fpdf.drawing import BoundingBox, ClippingPath, GraphicsContext, PaintBlendComposite
from fpdf.drawing_primitives import Point, Transform
from fpdf.enums import BlendMode
from fpdf.svg import SVGLimits, SVGObject, apply_svg_transform_to_user_space_gradients

from sangar.interfaces.printing import Layer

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
        """As a `Renderable` of fpdf2. A group would measure every path, which is slow."""
        right, bottom = self.left + self.width, self.top + self.height
        return BoundingBox(self.left, self.top, right, bottom), start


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
