"""What each game provides for one feature. Shared code knows a game only through these."""
