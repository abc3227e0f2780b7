from pathlib import Path

from tests.uploads import sheet

ARMIES = "/ui/armies/over-the-top"
CYCLISTS = Path(__file__).parents[2] / "games" / "over_the_top" / "cyclists.csv"


def test_a_players_sheet_becomes_the_games_list(client):
    offers = client.post(f"{ARMIES}/types", json=sheet("a.csv", CYCLISTS.read_bytes())).json()
    asked = {"type_list": offers["offers"]["type_list"]}
    army = sheet("army.csv", "Unidad;Líder;Armas\nCiclistas;sí;")
    units = client.post(f"{ARMIES}/import", json=asked | army).json()["units"]
    assert client.post(f"{ARMIES}/roster", json=asked | {"units": units}).content[:4] == b"%PDF"
    game = {"scenario": "no-mans-land", "armies": {"british": units}}
    assert client.post("/ui/games", json=game).status_code == 422
    id = client.post("/ui/games", json=game | asked).json()["id"]
    assert client.get(f"/ui/games/{id}").json()["summary"]["units"]["b1"]["type"] == "cyclists"


def test_a_request_cannot_name_a_file_as_its_list(client):
    asked = {"type_list": {"types": str(CYCLISTS)}}
    assert client.post(f"{ARMIES}/types", json=asked).status_code == 422
    assert client.post("/ui/games", json=asked | {"scenario": "no-mans-land"}).status_code == 422
