"""A PDF as another program reads it. Lengths are millimetres from the top left corner."""

import pypdfium2
from pypdfium2.raw import FPDF_PAGEOBJ_FORM, FPDF_PAGEOBJ_PATH

MM = 25.4 / 72


class Page:
    def __init__(self, page):
        self.page = page
        self.size = tuple(length * MM for length in page.get_size())
        self._text = page.get_textpage()
        self.text = " ".join(self._text.get_text_range().split())

    def _box(self, left, bottom, right, top):
        return left * MM, self.size[1] - top * MM, right * MM, self.size[1] - bottom * MM

    def places(self, text):
        """Where each printing of the text starts."""
        search, found = self._text.search(text, match_case=True), []
        while match := search.get_next():
            left, _, _, bottom = self._box(*self._text.get_charbox(match[0]))
            found.append(complex(left, bottom))
        return found

    def _objects(self, kind):
        return list(self.page.get_objects([kind], max_depth=1))

    def lines(self):
        return [self._box(*path.get_bounds()) for path in self._objects(FPDF_PAGEOBJ_PATH)]

    def stamps(self):
        """Each picture's corner, and the millimetres to one of its own units."""
        matrices = (form.get_matrix() for form in self._objects(FPDF_PAGEOBJ_FORM))
        return [(complex(m.e * MM, self.size[1] - m.f * MM), m.a * MM) for m in matrices]

    def image(self, pixels_a_millimetre):
        return self.page.render(scale=pixels_a_millimetre * MM).to_pil().convert("RGB")


def pages_of(content):
    return [Page(page) for page in pypdfium2.PdfDocument(content)]
