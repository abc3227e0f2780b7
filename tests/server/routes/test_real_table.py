import pytest

from tests.printing.reading import pages_of


def test_the_chosen_parts_come_as_a_pdf_in_the_reader_s_language(client):
    job = {"parts": ["aid"], "paper": "letter"}
    reply = client.post("/ui/print/girba", json=job, headers={"Accept-Language": "es"})
    assert reply.headers["content-type"] == "application/pdf"
    (page,) = pages_of(reply.content)
    assert page.text.startswith("Hoja de ayuda")
    assert page.size[1] == pytest.approx(279.4, abs=0.01)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("print/nowhere", {"parts": ["aid"]}, 404),
        ("print/girba", {"parts": []}, 422),
        ("print/girba", {"parts": ["tiles"]}, 422),
        ("print/girba", {"parts": ["aid"], "paper": "a0"}, 422),
        ("armies/afrika-korps/roster", {"units": []}, 404),
        ("armies/over-the-top/roster", {"units": [{"type": "cavalry"}]}, 422),
        ("armies/over-the-top/roster", {"units": [{"type": "light"}] * 201}, 422),
    ],
)
def test_a_bad_job_is_refused_with_a_reason(client, path, body, status):
    reply = client.post(f"/ui/{path}", json=body)
    assert reply.status_code == status
    assert reply.json()["message"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/odds?game=chess", 404),
        ("/odds?kind=assault", 404),
        ("/ui/odds/over-the-top/volley?own-rifle=100000", 422),
        ("/ui/odds/afrika-korps/assault?a1=", 422),
        ("/ui/odds/afrika-korps/assault?wadi=maybe", 422),
    ],
)
def test_the_calculator_takes_only_the_answers_that_it_offers(client, path, status):
    assert client.get(path).status_code == status


@pytest.mark.parametrize(("id", "fog"), [("raid", True), ("crater-field", False)])
def test_the_print_page_ticks_fog_where_it_is_advised_and_the_job_decides(client, id, fog):
    assert (f'id="fog" value="{id}" checked' in client.get(f"/print/{id}").text) == fog
    reply = client.post(f"/ui/print/{id}", json={"parts": ["roster"], "fog": not fog})
    assert len(pages_of(reply.content)) == (2 if fog else 4)
