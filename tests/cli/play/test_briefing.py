def test_the_terminal_gives_the_briefing_the_sides_dice_and_the_score(sangar):
    out = " ".join(sangar("play girba --seed 1", typed=["concede"]).out.split())
    for fact in ("Nothing is scored for trucks", "[Differs from the printed", "Total score"):
        assert fact in out
    assert ("initiative for Italy" in out, "Axis initiative" in out) == (True, False)
