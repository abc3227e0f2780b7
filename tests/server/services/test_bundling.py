"""Modules joined into one script. The browser tests run the real bundles."""

import pytest

from sangar.server.services.bundling import bundle


def test_each_module_comes_once_with_its_imports_and_exports():
    files = {
        "/a/main.js": 'import { x as y } from "./b.js";\nimport "../c.js";\n'
        'const { late } = await import("./late.js");\n',
        "/a/b.js": 'import {\n  p,\n  q,\n} from "/c.js";\nexport async function x() {}\n',
        "/a/late.js": '/** @type {import("./types.js").T} */\nexport class late {}\n',
        "/c.js": "export const { p, q } = pair();\n",
    }
    script = bundle(["/a/main.js"], [], files.__getitem__)
    assert [script.count(f'__modules["{url}"]') for url in files] == [1, 1, 1, 1]
    assert 'const { x: y } = __load("/a/b.js");\n__load("/c.js");' in script
    assert 'await __load("/a/late.js")' in script
    assert "const { p, q } = pair();\nreturn { p, q };" in script
    assert "async function x() {}\nreturn { x };" in script
    assert script.endswith('await __load("/a/main.js");\n')


@pytest.mark.parametrize(
    "source",
    ["export default 1;", "export let n = 0;", 'import * as b from "./b.js";', "export { a };"],
)
def test_what_would_not_work_the_same_is_refused(source):
    with pytest.raises(ValueError, match=r"/a\.js cannot be bundled"):
        bundle(["/a.js"], [], lambda _: source)


def test_modules_that_import_each_other_are_refused():
    files = {"/a.js": 'import "./b.js";', "/b.js": 'import "./a.js";'}
    with pytest.raises(ValueError, match=r"/a\.js > /b\.js > /a\.js"):
        bundle(["/a.js"], [], files.__getitem__)
