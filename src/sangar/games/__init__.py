"""One package for each game, all with the same layout. No game imports another."""
