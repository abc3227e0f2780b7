import pytest

from sangar.files.document import parse_json, parse_toml, read_toml
from sangar.files.reading import decode, kind_of
from tests.files.refusals import refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_toml_is_read_as_any_editor_saves_it(encoding, newline):
    content = f'a = "Cañón"{newline}b = 1{newline}'.encode(encoding)
    assert parse_toml("f", content).data == {"a": "Cañón", "b": 1}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("b = True", "lower case"),
        ("b = “x”", "straight quotation marks"),
        ("b =\u00a01", "no-break"),
        ("b: 1", "key = value"),
        ("b = 1,5", "Decimals take a point"),
        ("a = 2", "given twice"),
        ("b = [1 2]", "closing ]"),
        ("b = [1", "closing ]"),
        ("b = { c = 1", "closing brace"),
        ("[sides.españa]", "heading"),
        ('b = "x', "closing quotation mark"),
        ("b = 'x", "closing quotation mark"),
        (r'b = "C:\lists"', "Write paths with /"),
        ('b = "\x01"', "cannot be read"),
    ],
)
def test_a_toml_mistake_names_its_line_and_cause(line, cause):
    [said] = refusal(parse_toml, "f", f"a = 1\n{line}\n".encode())
    assert said.startswith("f, line 2")
    assert cause in said


def test_a_table_in_braces_may_take_several_lines_on_every_python():
    assert parse_toml("f", b"a = {\n  b = 1, # one\n  c = 2,\n}").data == {"a": {"b": 1, "c": 2}}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["name\n€5", "Ñ;Á;É;Í", "Nº;1ª Cía.;½ “x” – €", "Cañón"])
def test_a_short_text_full_of_signs_keeps_them(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_syntax_error_is_worded_in_spanish_too():
    assert refusal(parse_toml, "f", b"a = 1\na = 2\n", language="es") == [
        "f, línea 2, columna 6: No es TOML válido: esta clave o tabla aparece dos veces."
    ]


REFUSED = {
    "empty": (parse_toml, b" \n"),
    "is empty": (parse_json, b""),
    "not a text file": (parse_toml, b"PK\x03\x04\0\0"),
    "limit of 1 MB": (parse_toml, b"#" * 1_000_001),
    "nested": (parse_toml, b"a = " + b"[" * 5000),
    "be nested": (parse_toml, b"a." * 400_000 + b"a = 1"),
    "32 deep": (parse_json, b"[" * 100_000),
    "a[1][1]: Lists and tables": (parse_json, b'{"a":' + b"[" * 40 + b"]" * 40 + b"}"),
    "too large": (parse_toml, b"a = " + b"9" * 5000),
    "far too large": (parse_json, b'{"a": ' + b"9" * 5000 + b"}"),
    "a: A number is far too large": (parse_json, b'{"a": ' + b"9" * 400 + b"}"),
    "a[2]: It must be an ordinary number": (parse_json, b'{"a": [1, NaN]}'),
    "a: The text holds": (parse_json, rb'{"a": "\ud800"}'),
    "f: The text holds": (parse_json, rb'{"\udc00": 1}'),
    "line 2, column 1: It is not valid JSON": (parse_json, b'{"a": 1\n"b": 2}'),
    "stops short": (parse_json, b'{"a": [1, tr'),
    "not one of Sangar's files": (parse_json, b"[1]"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_parsed_is_refused_with_its_cause(cause):
    parse, content = REFUSED[cause]
    [line] = refusal(parse, "f", content)
    assert cause in line


def test_a_path_that_is_no_file_is_refused(tmp_path):
    assert "no such file" in refusal(read_toml, tmp_path / "gone.toml")[0]
    assert "no such file" in refusal(read_toml, tmp_path / "a\0b.toml")[0]
    assert "could not be read" in refusal(read_toml, tmp_path)[0]


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.TOML", "", "toml"),
        ("a.csv", "{", "spreadsheet"),
        ("a.sangar", ' {"format": 1}', "json"),
        ("a.toml.txt", '# mine\ngame = "over-the-top"', "toml"),
        ("a.txt", "unit\tleader\tweapons", "spreadsheet"),
    ],
)
def test_a_file_is_known_by_its_suffix_or_else_by_its_start(tmp_path, name, text, kind):
    (tmp_path / name).write_text(text)
    assert kind_of(tmp_path / name) == kind
