"""A spreadsheet brought into the editor."""

from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage


def choose(me, text):
    with me.page.expect_file_chooser() as chooser:
        me.press("Import from a spreadsheet")
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode()})


def test_a_unit_list_is_refused_by_name_or_read_with_its_remarks_listed(visit, server):
    me = EditorPage(visit(f"{server.url}/workshop").page)
    me.page.get_by_role("link", name="New for Afrika Korps").click()
    me.press("Values")
    choose(me, "Nation,Type,Penetration\nUK,Matilda,9")
    expect(me.page.get_by_role("dialog")).to_contain_text("The column “Penetration”")
    me.press("Close", "dialog[open]")
    choose(me, "Nation,Type,MP,Cost\nUK,Matilda,9,30")
    expect(me.page.locator("#widgets")).to_contain_text("Passed over the column “Cost”")
    me.press("Matilda")
    expect(me.field("Movement points")).to_have_value("9")
