"""The club page: open challenges, and games to watch."""

from sangar.server.bodies import DAY
from tests.server.skirmish import skirmish


def listed(browser):
    return browser.page("/club").text


def test_a_challenge_is_listed_until_a_stranger_takes_its_seat(club):
    private, _ = club.invite(name="Private")
    host, _ = club.invite(name="<b>Anyone</b>", player="Ana", club={"challenge": True})
    stranger, late = club.browser(), club.browser()
    assert "&lt;b&gt;Anyone" in listed(stranger)
    assert private.id not in listed(stranger)
    assert stranger.post(f"/ui/club/{private.id}/accept", seat="german").status_code == 404
    assert stranger.post(f"/ui/club/{host.id}/accept", seat="british").status_code == 403
    for browser in (stranger, late):
        browser.id = host.id
        assert browser.post(f"/ui/club/{host.id}/accept", seat="german").is_success
    assert stranger.post("/seat", player="Bea").status_code == 201
    assert late.post("/seat", player="Eve").status_code == 403
    assert host.id not in listed(late)
    assert host.view["company"]["seats"]["german"]["player"] == "Bea"


def test_a_challenge_with_a_bank_of_time_is_open_only_while_its_host_waits(club):
    host, _ = club.invite(club={"challenge": True, "clock": {"seconds": 600}})
    stranger = club.browser()
    assert host.id not in listed(stranger)
    address = f"wss://club.example/ui/games/{host.id}/news"
    with club.client.websocket_connect(address, headers=host.headers):
        assert host.id in listed(stranger)


def test_an_old_challenge_is_not_listed(club):
    host, _ = club.invite(club={"challenge": True})
    club.store.database.run("UPDATE games SET updated = updated - ?", 8 * DAY)
    assert host.id not in listed(club.browser())


def test_anyone_watches_a_listed_game_as_a_spectator_until_a_player_closes_it(club):
    match = skirmish(rules={"fog_of_war": True, "visibility": 10})
    north, _ = club.table(match, spectators=True).values()
    private, _ = club.seat(skirmish())
    stranger = club.browser()
    assert (north.id in listed(stranger), private.id in listed(stranger)) == (True, False)
    assert stranger.post(f"/ui/club/{private.id}/watch").status_code == 404
    stranger.id = north.id
    stranger.post(f"/ui/club/{north.id}/watch")
    assert stranger.view["summary"]["units"] == {}
    assert stranger.post("/unlist").status_code == 403
    north.post("/unlist")
    assert stranger.get().status_code == 404
    assert north.id not in listed(stranger)


def test_a_local_sangar_has_no_club_page(client):
    assert client.get("/club").status_code == 404


def test_a_player_cannot_bring_a_unit_for_free(club):
    army = [{"type": "infantry", "free": True}] * 30
    guest = club.browser(club.invite()[1])
    made = {"scenario": "no-mans-land", "armies": {"german": army}}
    for reply in (guest.post("/seat", randomness="", army=army), guest.post("/ui/games", **made)):
        assert (reply.status_code, "pays for every unit" in reply.text) == (422, True)
