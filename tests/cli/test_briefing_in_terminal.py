def test_the_terminal_gives_the_briefing_the_sides_dice_and_the_score(sangar, tmp_path):
    orders = tmp_path / "orders.txt"
    orders.write_text("ready\nready\nconcede\n")
    out = " ".join(sangar("play", "girba", "--seed", "1", "--orders", str(orders)).out.split())
    for fact in ("Nothing is scored for trucks", "[Differs from the printed", "Total score"):
        assert fact in out
    assert ("initiative: Italy" in out, "Axis initiative" in out) == (True, False)
